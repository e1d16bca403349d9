package dev.swiftmark.harness.report;

import static dev.swiftmark.harness.report.GridLayout.GAP;
import static dev.swiftmark.toolchains.base.Characters.width;

import dev.swiftmark.harness.report.Column.Entry;
import dev.swiftmark.harness.report.Column.Role;
import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.toolchains.base.Folding;
import java.util.List;
import java.util.stream.Stream;

/** Prints columns at the widths that a {@link GridLayout} chose. */
final class GridPrinter {
  private static final int SHORTEST_RULE = 10;

  private final List<Column> columns;
  private final List<Integer> widths;
  private final int room;
  private final boolean prefixed;
  private final Titles titles;
  private final Paint paint;
  private final int[] starts;
  private final StringBuilder text = new StringBuilder();

  /** How many columns the present line has taken. */
  private int used;

  GridPrinter(
      List<Column> columns,
      List<Integer> widths,
      int room,
      boolean prefixed,
      Titles titles,
      Paint paint) {
    this.columns = columns;
    this.widths = widths;
    this.room = room;
    this.prefixed = prefixed;
    this.titles = titles;
    this.paint = paint;
    starts = new int[columns.size()];
    for (int at = 1; at < starts.length; at++) starts[at] = end(at - 1) + GAP;
  }

  String print() {
    groups();
    titles(0);
    titles(1);
    for (int row = 0; row < columns.get(0).entries().size(); row++) {
      if (prefixed) prefixes(row);
      for (int at = 0; at < columns.size(); at++) {
        Entry entry = columns.get(at).entries().get(row);
        cell(at, GridLayout.shown(entry, prefixed), entry.style());
      }
      endLine();
    }
    return text.toString();
  }

  private int end(int column) {
    return starts[column] + widths.get(column);
  }

  /** A group that is much narrower than its columns is drawn across them. */
  private void groups() {
    for (int first = 0, last; first < columns.size(); first = last + 1) {
      String group = columns.get(first).group();
      last = first;
      while (last + 1 < columns.size() && columns.get(last + 1).group().equals(group)) last++;
      if (group.isEmpty()) continue;
      int spare = end(last) - starts[first] - width(group);
      String drawn =
          last == first || spare < SHORTEST_RULE
              ? group
              : "-".repeat(spare / 2 - 1) + " " + group + " " + "-".repeat((spare + 1) / 2 - 1);
      put(end(last) - width(drawn), drawn, Style.BOLD);
    }
    endLine();
  }

  private void titles(int line) {
    for (int at = 0; at < columns.size(); at++)
      cell(at, titles.lines(columns.get(at), widths.get(at)).get(line), Style.BOLD);
    endLine();
  }

  private void prefixes(int row) {
    for (int at = 0; at < columns.size(); at++) {
      List<Entry> entries = columns.get(at).entries();
      String prefix = entries.get(row).prefix();
      if (row == 0 || !prefix.equals(entries.get(row - 1).prefix())) cell(at, prefix, Style.CYAN);
    }
    endLine();
  }

  private void cell(int column, String value, Style style) {
    Role role = columns.get(column).role();
    int start = role.isAlignedLeft() ? starts[column] : end(column) - width(value);
    if (start + width(value) > room && !foldsInPlace(role, value, room - start))
      start = role == Role.PROSE ? Math.min(start, 2 * GAP) : 0;
    put(start, value, style);
  }

  /** What is moved to the margin instead can often keep a name or a path in one piece. */
  private static boolean foldsInPlace(Role role, String value, int columns) {
    return role == Role.PROSE
        && columns >= GridLayout.NARROWEST_PROSE
        && Stream.of(value.split(" ", -1)).allMatch(word -> width(word) <= columns);
  }

  /** What the line has no room for goes on the next, in the same column. */
  private void put(int wanted, String value, Style style) {
    if (value.isBlank()) return;
    boolean fits = wanted + width(value) <= room;
    int start = Math.max(0, fits || room - wanted >= GridLayout.NARROWEST_PROSE ? wanted : 0);
    for (String piece :
        fits ? List.of(value.stripTrailing()) : Folding.within(value, room - start)) {
      if (used > 0 && used + GAP > start) endLine();
      text.append(" ".repeat(start - used)).append(paint.in(style, piece));
      used = start + width(piece);
    }
  }

  private void endLine() {
    if (used > 0) text.append('\n');
    used = 0;
  }
}
