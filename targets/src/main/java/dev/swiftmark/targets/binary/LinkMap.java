package dev.swiftmark.targets.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What lld's map, for ELF or Wasm, says that each input added to a program. */
final class LinkMap {
  /**
   * @param section the program's section that it went into
   * @param file the object that it came from
   * @param name its section in that object, or for Wasm code its function
   */
  record Piece(String section, String file, String name, long bytes) {}

  /** Two addresses, the size, and for ELF the alignment. The indent then tells a line's kind. */
  private static final String COLUMNS = " *\\S+ +\\S+ +(\\p{XDigit}{1,15})(?: +\\d+)?";

  private static final Pattern SECTION = Pattern.compile(COLUMNS + " (\\S+)");

  /** A name can quote a string literal, and so go on past the end of its line. */
  private static final Pattern PIECE =
      Pattern.compile(COLUMNS + " {9}(\\S.*?):\\((.*?)\\)?", Pattern.DOTALL);

  private LinkMap() {}

  /** Empty if the link left no map beside the program. */
  static List<Piece> of(Path program) throws IOException {
    Path map = program.resolveSibling(Symbols.LINK_MAP);
    if (!Files.exists(map)) return List.of();
    List<Piece> pieces = new ArrayList<>();
    String section = "";
    for (String line : Files.readAllLines(map, ISO_8859_1)) {
      Matcher heading = SECTION.matcher(line);
      Matcher piece = PIECE.matcher(line);
      if (heading.matches()) section = heading.group(2);
      else if (piece.matches())
        pieces.add(
            new Piece(section, piece.group(2), piece.group(3), Long.parseLong(piece.group(1), 16)));
    }
    return pieces;
  }
}
