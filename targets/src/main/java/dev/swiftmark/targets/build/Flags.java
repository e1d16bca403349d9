package dev.swiftmark.targets.build;

import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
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
 */
public record Flags(List<String> given, List<String> words) {
  public static final Flags NONE = new Flags(List.of(), List.of());

  private static final String TRAITS = "--traits=";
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

  /** A package's traits key a series as flags do, but no compiler gets this word. */
  public Flags withTraits(String list) {
    return new Flags(Command.of(given, TRAITS + list).words(), words);
  }

  /** The options of swiftmark's that give those flags again. */
  public static List<String> asOptions(List<String> given) {
    return given.stream()
        .flatMap(word -> word.startsWith(TRAITS) ? Stream.of(word) : Stream.of("-Xswiftc", word))
        .toList();
  }

  /** What follows each -Xlinker, for a build that calls the linker itself. */
  public List<String> forLinker() {
    return IntStream.range(1, words.size())
        .filter(i -> words.get(i - 1).equals("-Xlinker"))
        .mapToObj(words::get)
        .toList();
  }

  /** What swiftc passes on to clang, for the C files beside the Swift. */
  List<String> forClang() {
    List<String> passed = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      boolean hasValue = i + 1 < words.size();
      if (word.equals("-Xcc") && hasValue) passed.add(words.get(++i));
      else if (word.equals("-I") && hasValue) passed.add(word + words.get(++i));
      else if (word.startsWith("-X")) i++;
      else if (word.startsWith("-I")) passed.add(word);
    }
    return passed;
  }

  /** The flags for a whole run, which must not contradict the names of its results. */
  public static Flags resolve(List<String> given, Path base) {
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
  public static Flags locate(List<String> given, Path base) {
    if (given.isEmpty()) return NONE;
    List<String> words = new ArrayList<>();

    String previous = "";
    for (String word : given) {
      Matcher flag = PATH.matcher(word);
      if (flag.matches()
          && !BEFORE_A_NAME.contains(previous)
          && Files.exists(base.resolve(flag.group(2)))) {
        Path path = base.resolve(flag.group(2)).toAbsolutePath().normalize();

        words.add(flag.group(1) + path);
      } else {
        words.add(word);
      }
      previous = word;
    }
    return new Flags(given, words);
  }
}
