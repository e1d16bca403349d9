package dev.swiftmark.targets.binary;

import dev.swiftmark.targets.NotMeasured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** The code, data and metadata that a program's own object files add to it. */
public final class OwnBytes {
  private static final Pattern NO_CODE_OR_DATA =
      Pattern.compile("\\.t?bss|CUSTOM.*|\\.debug.*|\\.comment|.*\\.attributes");

  /** The runtime's entry points, by their C names and their mangled ones. */
  private static final Pattern RUNTIME = Pattern.compile("(\\.\\w+\\.)?(\\$[se]s\\d+)?_?swift_.*");

  private OwnBytes() {}

  /** Empty where the objects do not say, as when they hold bitcode for the linker to optimize. */
  public static OptionalLong of(Path program, List<Path> objects) throws IOException {
    if (!objects.stream().allMatch(Files::exists)) return OptionalLong.empty();
    try {
      // Reading the objects also proves that they hold machine code, which a map can attribute.
      long bytes = 0;
      for (Path object : objects) bytes += Size.of(object).codeAndData();
      List<LinkMap.Piece> linked = LinkMap.of(program);
      if (!linked.isEmpty()) bytes = kept(linked, objects);
      return bytes > 0 ? OptionalLong.of(bytes) : OptionalLong.empty();
    } catch (NotMeasured noMachineCode) {
      return OptionalLong.empty();
    }
  }

  /** Whether the program allocates by functions of its own, and not by the C library's. */
  public static boolean holdAnAllocator(Path program, List<Path> objects) throws IOException {
    List<String> endings = endingsOf(objects);
    return LinkMap.of(program).stream()
        .filter(piece -> piece.name().matches("\\.text\\.(malloc|posix_memalign)"))
        .anyMatch(piece -> endings.stream().anyMatch(piece.file()::endsWith));
  }

  /** The cache may have moved since the link, so only an object's folder and name identify it. */
  private static List<String> endingsOf(List<Path> objects) {
    return objects.stream()
        .map(object -> "/" + object.subpath(object.getNameCount() - 2, object.getNameCount()))
        .toList();
  }

  /** An Embedded object also holds the runtime, and much that the linker drops. */
  private static long kept(List<LinkMap.Piece> linked, List<Path> objects) {
    List<String> endings = endingsOf(objects);
    return linked.stream()
        .filter(piece -> endings.stream().anyMatch(piece.file()::endsWith) || isPooledText(piece))
        .filter(piece -> !NO_CODE_OR_DATA.matcher(piece.section()).matches())
        .filter(piece -> !RUNTIME.matcher(piece.name()).matches())
        .mapToLong(LinkMap.Piece::bytes)
        .sum();
  }

  /** An ELF link pools the string literals of all objects, and nearly all are the program's. */
  private static boolean isPooledText(LinkMap.Piece piece) {
    return piece.file().equals("<internal>") && piece.name().startsWith(".rodata.str");
  }
}
