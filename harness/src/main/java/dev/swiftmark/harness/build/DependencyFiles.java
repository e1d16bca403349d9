package dev.swiftmark.harness.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.targets.build.InputReport;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.host.Completed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads what a compiler or a linker says that it read. */
final class DependencyFiles {
  private static final Pattern WORD_FOR_MAKE = Pattern.compile("(?:[^\\s\\\\]++|\\\\.)++");

  /** lld and gold print ARCHIVE(MEMBER), and GNU ld also (ARCHIVE)MEMBER or -lNAME (FILE). */
  private static final Pattern TRACED =
      Pattern.compile("(?:-l\\S+ )?\\((/.*)\\)[^/]*|(/.*?)(?:\\([^()]*\\))?");

  private static final String APPLE_INPUT = "\u0010";

  private DependencyFiles() {}

  /**
   * Removes the report from the step's folder, where a later command may write another.
   *
   * @param own the files that the step was given, of which one may end in .d too
   * @return empty if the tool made no report
   */
  static Optional<List<String>> take(
      InputReport.Format format, Path folder, Set<String> own, Completed outcome)
      throws IOException {
    return format == InputReport.Format.LINKER_TRACE
        ? Optional.of(inTrace(outcome.stdout() + "\n" + outcome.stderr()))
        : takeFiles(format, folder, own);
  }

  /** swiftc reports its inputs even when it finds an error in them. */
  static Optional<Set<Path>> leftBySwiftc(Step failed, Path folder) throws IOException {
    return takeFiles(InputReport.Format.SWIFTC, folder, failed.files().keySet())
        .map(names -> names.stream().map(folder::resolve).collect(Collectors.toSet()));
  }

  private static Optional<List<String>> takeFiles(
      InputReport.Format format, Path folder, Set<String> own) throws IOException {
    List<String> names = new ArrayList<>();
    for (Path file : Folders.list(folder)) {
      String name = String.valueOf(file.getFileName());
      if (!name.endsWith(".d") || own.contains(name) || !Files.isRegularFile(file)) continue;
      String text = new String(Files.readAllBytes(file), UTF_8);
      names.addAll(
          switch (format) {
            case APPLE_LINKER -> inAppleRecords(text);
            case ELF_LINKER -> inLinkersRule(text);
            default -> inRules(text);
          });
      Files.delete(file);
    }
    return names.isEmpty() ? Optional.empty() : Optional.of(names);
  }

  static List<String> inRules(String text) {
    return text.replace("\\\n", " ")
        .lines()
        // swiftc repeats all inputs for each of a module's outputs.
        .map(rule -> rule.replaceFirst("^.*?:(\\s|$)", ""))
        .distinct()
        .flatMap(inputs -> WORD_FOR_MAKE.matcher(inputs).results())
        .map(word -> unescaped(word.group()))
        .toList();
  }

  /** gold and GNU ld leave a space in a name as it is, so only the lines part the names. */
  static List<String> inLinkersRule(String text) {
    return text.lines()
        .filter(line -> line.startsWith(" "))
        .map(line -> line.replaceFirst(" \\\\$", "").strip())
        .map(name -> Files.exists(Path.of(name)) ? name : unescaped(name))
        .toList();
  }

  private static String unescaped(String word) {
    return word.replaceAll("\\\\([ #:\\\\])", "$1").replace("$$", "$");
  }

  static List<String> inTrace(String output) {
    return output
        .lines()
        .map(TRACED::matcher)
        .filter(Matcher::matches)
        .map(line -> line.group(line.group(1) == null ? 2 : 1))
        // Warnings can begin with a path too.
        .filter(name -> Files.isRegularFile(Path.of(name)))
        .toList();
  }

  static List<String> inAppleRecords(String text) {
    return Stream.of(text.split("\0", -1))
        .filter(record -> record.startsWith(APPLE_INPUT))
        .map(record -> record.substring(1))
        .toList();
  }
}
