package dev.swiftmark.targets.build;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The user's flags for swiftc.
 *
 * @param given as they were typed, which is how a series is keyed
 * @param words with the paths in them made absolute, as builds run in another folder
 * @param stamp changes when a file that they name does
 */
public record Flags(List<String> given, List<String> words, String stamp) {
  public static final Flags NONE = new Flags(List.of(), List.of(), "");

  private static final int MOST_FILES = 50_000;
  private static final Pattern PATH = Pattern.compile("(-[ILF]|@|-[\\w-]+=|)([^-\\x00][^\\x00]*)");
  // What follows these is a name, even where a file has that name too.
  private static final Set<String> BEFORE_A_NAME =
      Set.of(
          "-D",
          "-l",
          "-module-name",
          "-swift-version",
          "-enable-experimental-feature",
          "-enable-upcoming-feature");

  /** The files that they name, as far as a build can read them. */
  public List<Path> inputs() throws IOException {
    List<Path> inputs = new ArrayList<>();
    for (String word : words) {
      Matcher flag = PATH.matcher(word);
      if (flag.matches() && flag.group(2).startsWith("/") && Files.exists(Path.of(flag.group(2))))
        inputs.addAll(inputsAt(Path.of(flag.group(2))));
    }
    return inputs;
  }

  /** What follows each -Xlinker, for a build that calls the linker itself. */
  public List<String> forLinker() {
    return IntStream.range(1, words.size())
        .filter(i -> words.get(i - 1).equals("-Xlinker"))
        .mapToObj(words::get)
        .toList();
  }

  /** The flags for a whole run, which must not contradict the names of its results. */
  public static Flags resolve(List<String> given, Path base) throws IOException {
    String previous = "";
    for (String word : given) {
      if (!previous.startsWith("-X")
          && word.matches("-O(size|none)?|-static-(stdlib|executable)")) {
        throw new UserError(
            "With -Xswiftc %s, results would carry the wrong label. Use %s."
                .formatted(word, word.startsWith("-O") ? "--opt" : "--target"));
      }
      previous = word;
    }
    return locate(given, base);
  }

  /** Relative paths start at {@code base}. */
  public static Flags locate(List<String> given, Path base) throws IOException {
    if (given.isEmpty()) return NONE;
    List<String> words = new ArrayList<>();
    Digest stamp = new Digest();
    String previous = "";
    for (String word : given) {
      Matcher flag = PATH.matcher(word);
      if (flag.matches()
          && !BEFORE_A_NAME.contains(previous)
          && Files.exists(base.resolve(flag.group(2)))) {
        Path path = base.resolve(flag.group(2)).toAbsolutePath().normalize();
        for (Path file : inputsAt(path)) stamp.addStamp(file);
        words.add(flag.group(1) + path);
      } else {
        words.add(word);
      }
      previous = word;
    }
    return new Flags(given, words, stamp.finish());
  }

  /** A file, and the headers beside it that it may include; of a folder, what a build can read. */
  private static List<Path> inputsAt(Path path) throws IOException {
    boolean header = path.toString().matches(".*\\.(h|hpp|modulemap)");
    if (!header && !Files.isDirectory(path)) return List.of(path);
    try (Stream<Path> walk = Files.walk(header ? requireNonNull(path.getParent()) : path)) {
      List<Path> files = walk.limit(MOST_FILES + 1).toList();
      if (files.size() > MOST_FILES) {
        throw new UserError(
            "-Xswiftc names %s, among more than %d files. Name a narrower folder."
                .formatted(path, MOST_FILES));
      }
      Pattern input =
          Pattern.compile(
              ".*\\.(h|hh|hpp|inc|def|modulemap|apinotes|swiftmodule|swiftinterface|[ao]|so[.\\d]*)");
      return files.stream()
          .filter(file -> input.matcher(file.toString()).matches())
          .sorted()
          .toList();
    } catch (UncheckedIOException unreadable) {
      throw unreadable.getCause();
    }
  }
}
