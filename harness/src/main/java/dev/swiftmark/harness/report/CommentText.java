package dev.swiftmark.harness.report;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Fits a report in Markdown into a comment on GitHub. */
public final class CommentText {
  /** GitHub refuses more than 65,536 characters, and none of those takes less than a byte. */
  public static final int MOST_BYTES = 65_000;

  private static final int LONGEST_LINE = 1000;
  private static final String MORE_ROWS = "More rows are in the job's summary.";
  private static final String CUT = "The rest is in the job's summary.";

  private CommentText() {}

  /** The first and the last line are kept whole. */
  public static String of(String first, String report, String last) {
    int room = MOST_BYTES - bytes(first + last + CUT) - 10;
    return first
        + "\n"
        + (bytes(report) <= room ? report : cut(report, room)).stripTrailing()
        + "\n\n"
        + last
        + "\n";
  }

  /**
   * It is cut between lines, so what was escaped or indented stays so. Tables get a third of the
   * room, since the lines behind a change follow them.
   */
  private static String cut(String report, int room) {
    StringBuilder kept = new StringBuilder();
    int used = 0;
    int inTables = 0;
    for (String whole : report.lines().toList()) {
      String line = shortened(whole) + "\n";
      if (line.startsWith("|")) {
        if (inTables > room / 3) continue;
        inTables += bytes(line);
        if (inTables > room / 3) line += "\n" + MORE_ROWS + "\n";
      }
      used += bytes(line);
      if (used > room) return kept + "\n" + CUT;
      kept.append(line);
    }
    return kept.toString();
  }

  private static String shortened(String line) {
    return line.codePointCount(0, line.length()) <= LONGEST_LINE
        ? line
        : line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE)) + "…";
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
