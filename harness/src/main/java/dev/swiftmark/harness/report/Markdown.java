package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** Markdown in which users' text stays text. */
final class Markdown {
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

  static String table(List<String> heading, int leftAligned, List<List<String>> rows) {
    List<String> rule =
        IntStream.range(0, heading.size())
            .mapToObj(column -> column < leftAligned ? "---" : "--:")
            .toList();
    return row(heading) + row(rule) + rows.stream().map(Markdown::row).collect(joining());
  }

  private static String row(List<String> cells) {
    return cells.stream().map(Markdown::escape).collect(joining(" | ", "| ", " |\n"));
  }
}
