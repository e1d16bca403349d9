package dev.swiftmark.harness.report;

import static dev.swiftmark.toolchains.base.Characters.width;

import dev.swiftmark.harness.report.Column.Entry;
import dev.swiftmark.harness.report.Column.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fits columns into a width, and cuts nothing. A table that is too wide can say the start of its
 * names once, break or shorten its titles, give long names a line of their own, or be split into
 * parts. The mix that costs the fewest lines wins.
 */
final class GridLayout {
  static final int GAP = 2;

  /** Past this, a table is printed in as few lines as can be. */
  static final int MANY_ROWS = 60;

  static final String UNDER_A_PREFIX = "  ";

  private static final int NARROWEST_NAME = 10;
  static final int NARROWEST_PROSE = 30;

  // A plainer table is worth this many more lines.
  private static final int PREFIXES_COST = 4;
  private static final int PREFIX_LINE_COST = 3;
  private static final int OVERFLOW_COST = 2;
  private static final int MISFIT_COST = 1_000_000;

  private final List<Column> columns;
  private final int room;
  private final boolean prefixed;
  private final Titles titles;

  /** For each column, the widths of its entries in ascending order. */
  private final int[][] needs;

  private final int[] widths;
  private final List<List<Integer>> parts = new ArrayList<>();
  private int cost = Integer.MAX_VALUE;

  private GridLayout(
      List<Column> columns, int[][] needs, int room, boolean prefixed, Titles titles) {
    this.columns = columns;
    this.room = room;
    this.prefixed = prefixed;
    this.titles = titles;
    this.needs = needs;
    widths = naturalWidths();
    narrowAndSplit();
  }

  static GridLayout best(List<Column> given, int room) {
    List<Column> columns = given.stream().map(Column::withoutLonePrefixes).toList();
    int[][] whole = needs(columns, false);
    GridLayout best = new GridLayout(columns, whole, room, false, Titles.WHOLE);
    if (best.cost == best.rows() + best.headingLines()) return best;
    int[][] shortened = needs(columns, true);
    for (Titles titles : Titles.values())
      for (boolean prefixed : List.of(false, true)) {
        GridLayout other =
            new GridLayout(columns, prefixed ? shortened : whole, room, prefixed, titles);
        if (other.cost < best.cost) best = other;
      }
    return best;
  }

  private static int[][] needs(List<Column> columns, boolean prefixed) {
    return columns.stream()
        .map(
            column ->
                column.entries().stream()
                    .mapToInt(entry -> width(shown(entry, prefixed)))
                    .sorted()
                    .toArray())
        .toArray(int[][]::new);
  }

  static String shown(Entry entry, boolean prefixed) {
    return prefixed && !entry.prefix().isEmpty()
        ? UNDER_A_PREFIX + entry.text().substring(entry.prefix().length())
        : entry.text();
  }

  int cost() {
    return cost;
  }

  String render(Paint paint) {
    List<String> texts = new ArrayList<>();
    for (List<Integer> part : parts)
      texts.add(
          new GridPrinter(
                  part.stream().map(columns::get).toList(),
                  part.stream().map(index -> widths[index]).toList(),
                  room,
                  prefixed,
                  titles,
                  paint)
              .print());
    return String.join("\n", texts);
  }

  private int rows() {
    return needs[0].length;
  }

  private int[] naturalWidths() {
    int[] natural = new int[columns.size()];
    for (int at = 0; at < natural.length; at++) {
      Column column = columns.get(at);
      int widest = needs[at][rows() - 1];
      int title = Titles.widest(titles.lines(column, widest));
      natural[at] = Math.max(title, widest);
      if (column.role() == Role.PROSE) natural[at] = Math.min(natural[at], NARROWEST_PROSE);
    }
    for (List<Integer> unit : units())
      natural[unit.get(0)] +=
          Math.max(0, width(columns.get(unit.get(0)).group()) + GAP - span(unit, natural));
    return natural;
  }

  private boolean isRepeated(int column) {
    return columns.get(column).role().isRepeated();
  }

  /** The columns that are not repeated, with those of a group together. */
  private List<List<Integer>> units() {
    List<List<Integer>> units = new ArrayList<>();
    String group = "";
    for (int at = 0; at < columns.size(); at++) {
      if (isRepeated(at)) continue;
      if (group.isEmpty() || !group.equals(columns.get(at).group())) units.add(new ArrayList<>());
      units.get(units.size() - 1).add(at);
      group = columns.get(at).group();
    }
    return units;
  }

  /** With the gap after each. */
  private static int span(List<Integer> some, int[] widths) {
    int span = 0;
    for (int column : some) span += widths[column] + GAP;
    return span;
  }

  /** Takes one column at a time from the widest name, and keeps the cheapest state. */
  private void narrowAndSplit() {
    List<Integer> repeated =
        IntStream.range(0, columns.size()).filter(this::isRepeated).boxed().toList();
    List<Integer> names =
        repeated.stream().filter(at -> columns.get(at).role().isAlignedLeft()).toList();
    List<List<Integer>> units = units();
    int[] spans = units.stream().mapToInt(unit -> span(unit, widths)).toArray();
    int widestUnit = Arrays.stream(spans).max().orElse(0);
    int perPart = rows() + headingLines() + (prefixed ? PREFIX_LINE_COST * prefixLines() : 0);
    int[] tried = widths.clone();
    for (int name : names) tried[name] = Math.min(tried[name], room);
    do {
      int left = room + GAP - span(repeated, tried);
      int count = partStarts(spans, left).size();
      int excess = Math.max(0, widestUnit - left);
      int overflows = 0;
      for (int name : names) overflows += widerThan(name, tried[name]);
      long total =
          (long) count * (perPart + OVERFLOW_COST * overflows)
              + (count - 1)
              + (prefixed ? PREFIXES_COST : 0)
              + (rows() > MANY_ROWS ? 0 : titles.cost)
              + (long) MISFIT_COST * Math.min(excess, 1000);
      if (total < cost) {
        cost = (int) total;
        System.arraycopy(tried, 0, widths, 0, tried.length);
      }
      if (count == 1 && excess == 0) break;
    } while (narrow(names, tried));
    // Names that overflow all the same need not leave a wide column behind.
    for (int name : names) {
      int within = rows() - widerThan(name, widths[name]);
      widths[name] = Math.max(within == 0 ? 0 : needs[name][within - 1], titleWidth(name));
    }
    List<Integer> starts = evenStarts(spans, room + GAP - span(repeated, widths));
    for (int part = 0; part < starts.size(); part++) {
      List<Integer> its = new ArrayList<>(repeated);
      units
          .subList(starts.get(part), part + 1 < starts.size() ? starts.get(part + 1) : units.size())
          .forEach(its::addAll);
      its.sort(null);
      parts.add(its);
    }
  }

  /** Returns false once every name is as narrow as it may be. */
  private boolean narrow(List<Integer> names, int[] tried) {
    for (Role role : List.of(Role.NAME, Role.LABEL)) {
      int widest = -1;
      for (int name : names)
        if (columns.get(name).role() == role
            && tried[name] > Math.max(NARROWEST_NAME, titleWidth(name))
            && (widest < 0 || tried[name] > tried[widest])) widest = name;
      if (widest >= 0) {
        tried[widest]--;
        return true;
      }
    }
    return false;
  }

  private int titleWidth(int column) {
    return width(columns.get(column).title());
  }

  /** As few parts as fit, and none of them nearly empty. */
  private static List<Integer> evenStarts(int[] spans, int left) {
    List<Integer> starts = partStarts(spans, left);
    for (int less = left - 1; starts.size() > 1 && less > 0; less--) {
      List<Integer> narrower = partStarts(spans, less);
      if (narrower.size() > starts.size()) break;
      starts = narrower;
    }
    return starts;
  }

  /** The first unit of each part, where a part takes all that it can. */
  private static List<Integer> partStarts(int[] spans, int left) {
    List<Integer> starts = new ArrayList<>(List.of(0));
    int used = 0;
    for (int unit = 0; unit < spans.length; unit++) {
      if (used > 0 && used + spans[unit] > left) {
        starts.add(unit);
        used = 0;
      }
      used += spans[unit];
    }
    return starts;
  }

  private int widerThan(int column, int limit) {
    int low = 0;
    for (int high = rows(); low < high; ) {
      int middle = (low + high) / 2;
      if (needs[column][middle] > limit) high = middle;
      else low = middle + 1;
    }
    return rows() - low;
  }

  private int headingLines() {
    return (titles.breaks ? 2 : 1)
        + (columns.stream().allMatch(each -> each.group().isEmpty()) ? 0 : 1);
  }

  private int prefixLines() {
    int lines = 0;
    for (Column column : columns) {
      String previous = "";
      for (Entry entry : column.entries()) {
        if (!entry.prefix().isEmpty() && !entry.prefix().equals(previous)) lines++;
        previous = entry.prefix();
      }
    }
    return lines;
  }
}
