package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.toolchains.base.Characters;
import dev.swiftmark.toolchains.base.Folding;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Markdown in which users' text stays text. */
final class Markdown {
  static final String BLOCK_INDENT = "    ";

  private Markdown() {}

  /**
   * An @ is parted from what follows, or a pull request's comment would notify someone of that
   * name.
   */
  static String escape(String text) {
    return Table.printable(text)
        .replaceAll("[\\\\`*_\\[\\]<>|~&#$!]", "\\\\$0")
        .replace("@", "@&#8203;")
        .replace("://", ":&#8203;//");
  }

  /** Indented, since no content can end such a block. */
  static String block(String text) {
    return Failures.indented(text);
  }

  /** Breaks long lines, for Markdown that is also read as it is. It is shown as before. */
  static String folded(String markdown) {
    return markdown.lines().map(line -> foldedLine(line) + "\n").collect(joining());
  }

  private static String foldedLine(String line) {
    if (Characters.width(line) <= Folding.WIDTH) return line;
    if (line.startsWith(BLOCK_INDENT))
      return block(Folding.fit(line).replaceAll("(?m)^" + BLOCK_INDENT, "")).stripTrailing();
    // A break must not part an escape, or begin a list or a rule.
    return String.join("\n", Folding.within(line, Folding.WIDTH - 2))
        .replaceAll("(?<!\\\\)((?:\\\\\\\\)*)\\\\\n", "$1\n\\\\")
        .replaceAll("\n(\\d+(?=[.)] )|(?=[-+=]))", "\n$1\\\\");
  }

  static String table(List<String> heading, int leftAligned, List<List<String>> rows) {
    return table(heading, column -> column < leftAligned, rows);
  }

  static String table(List<String> heading, IntPredicate isAlignedLeft, List<List<String>> rows) {
    List<String> rule =
        IntStream.range(0, heading.size())
            .mapToObj(column -> isAlignedLeft.test(column) ? "---" : "--:")
            .toList();
    return row(heading) + row(rule) + rows.stream().map(Markdown::row).collect(joining());
  }

  private static String row(List<String> cells) {
    return cells.stream().map(Markdown::escape).collect(joining(" | ", "| ", " |\n"));
  }
}
