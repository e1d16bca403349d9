package dev.swiftmark.harness.report;

import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The tables of one explanation, with a column for each metric that was asked for. A long table is
 * cut short with a row for the rest.
 *
 * @param isChange whether its figures are differences
 */
record ExplanationText(Explanation explanation, boolean isChange) {
  private static final int MOST_ROWS = 20;
  private static final int MOST_PATHS = 8;
  private static final int MOST_FRAMES = 8;
  private static final int WIDEST_LABEL = 110;
  private static final String THE_REST = "(the rest; --format json has more)";

  /** The first line of a row stands beside its figures, and any others stand below that. */
  private record Entry(Figures figures, List<String> lines) {}

  /** The call paths come after the counts, and before the bytes of the binary. */
  List<String> tables() {
    List<String> tables = new ArrayList<>();
    Optional<ProfileText> profile = ProfileText.of(explanation);
    if (explanation.samples() != null)
      tables.add(ProfileText.basis(explanation.samples(), isChange));
    profile.ifPresent(
        each -> tables.add(each.shares(heading(each.metric(), false), this::amount, isChange)));
    for (Kind kind : List.of(Kind.LINES, Kind.LEAKS, Kind.DOUBTED, Kind.ALIVE))
      tables.add(table(kind));
    profile.ifPresent(
        each ->
            tables.addAll(
                each.functions(this::number, this::isWorthARow, ExplanationText::shortened)));
    tables.add(paths());
    for (Kind kind : List.of(Kind.MODULES, Kind.SYMBOLS)) tables.add(table(kind));
    tables.removeIf(String::isEmpty);
    return tables;
  }

  private String table(Kind kind) {
    Breakdown breakdown = explanation.breakdown(kind).orElse(null);
    if (breakdown == null || !isWanted(kind)) return "";
    List<Metric> columns = columns(kind, breakdown.total().metrics());
    List<Entry> entries = new ArrayList<>();
    for (Row row : breakdown.allRows())
      if (row.figures().only(columns).anyNonZero())
        entries.add(new Entry(row.figures(), List.of(text(row))));
    if (entries.isEmpty()) return isChange ? "" : nothing(kind);
    return table(columns, kind == Kind.ALIVE, heading(kind), entries, MOST_ROWS);
  }

  /** The retains and releases that changed are the cause of a new leak. */
  private boolean isWanted(Kind kind) {
    List<Metric> asked = explanation.asked();
    return switch (kind) {
      case LINES -> isChange || asked.isEmpty() || !askedOfLines().isEmpty();
      case LEAKS, DOUBTED, ALIVE ->
          asked.isEmpty() || asked.stream().anyMatch(ExplanationText::isOfLeaks);
      case WORK, MODULES, SYMBOLS -> true;
    };
  }

  private static boolean isOfLeaks(Metric metric) {
    return Kind.LEAKS.usualMetrics().contains(metric);
  }

  private List<Metric> askedOfLines() {
    return explanation.asked().stream()
        .filter(metric -> metric.kind() != Metric.Kind.SIZE && !isOfLeaks(metric))
        .toList();
  }

  private List<Metric> columns(Kind kind, Collection<Metric> present) {
    List<Metric> asked = askedOfLines().stream().filter(present::contains).toList();
    if (kind == Kind.LINES && !asked.isEmpty()) return asked;
    return kind.usualMetrics().stream().filter(present::contains).toList();
  }

  private String nothing(Kind kind) {
    return switch (kind) {
      case LINES ->
          askedOfLines().isEmpty()
              ? "Every count is 0.\n"
              : askedOfLines().stream()
                  .map(metric -> metric.id() + " is 0.")
                  .collect(Collectors.joining(" ", "", "\n"));
      case LEAKS ->
          explanation.breakdown(Kind.DOUBTED).filter(each -> !each.rows().isEmpty()).isPresent()
              ? "No leak is certain.\n"
              : "Nothing leaks.\n";
      default -> "";
    };
  }

  private String heading(Kind kind) {
    if (kind != Kind.ALIVE) return kind.heading();
    return (explanation.block() == null ? "Alive at exit" : "Left alive")
        + ": type, and where it was allocated";
  }

  /** Paths of one frame would only repeat the lines. */
  private String paths() {
    CallPaths all = explanation.paths();
    List<Metric> present = List.copyOf(all.total().metrics());
    List<Metric> columns =
        new ArrayList<>(
            explanation.asked().isEmpty()
                ? columns(Kind.LINES, present)
                : explanation.asked().stream().filter(present::contains).toList());
    // A profile has thousands of paths, of which the dearest few say little.
    explanation.profiled().ifPresent(columns::remove);
    List<CallPath> paths =
        all.paths().stream().filter(path -> path.figures().only(columns).anyNonZero()).toList();
    if (paths.stream().allMatch(path -> path.frames().size() < 2)) return "";
    List<Entry> entries =
        paths.stream().map(path -> new Entry(path.figures(), lines(path))).toList();
    return table(columns, false, "Call path", entries, MOST_PATHS);
  }

  private static List<String> lines(CallPath path) {
    List<String> lines = new ArrayList<>();
    for (Frame frame : path.frames())
      lines.add((frame.location() + "  " + shortened(frame.function())).strip());
    if (lines.isEmpty()) return List.of(CallPaths.NO_LINE);
    Collections.reverse(lines);
    for (int i = 1; i < lines.size(); i++) lines.set(i, "  from " + lines.get(i));
    if (lines.size() <= MOST_FRAMES + 1) return lines;
    List<String> innermost = new ArrayList<>(lines.subList(0, MOST_FRAMES));
    innermost.add("  from " + (lines.size() - MOST_FRAMES) + " more");
    return innermost;
  }

  /** Each label has its own limit, so that a long path takes no room from the source. */
  private static String text(Row row) {
    StringJoiner text = new StringJoiner("  ");
    row.labels()
        .forEach(
            (label, value) -> {
              if (label != Label.MODULE)
                text.add(label == Label.LOCATION ? value : shortened(value));
            });
    return text.toString();
  }

  private static String shortened(String text) {
    if (text.codePointCount(0, text.length()) <= WIDEST_LABEL) return text;
    return text.substring(0, text.offsetByCodePoints(0, WIDEST_LABEL - 3)) + "...";
  }

  /** Columns of numbers, then one of text; the last row is their sum. */
  private String table(
      List<Metric> columns, boolean ofAlive, String heading, List<Entry> entries, int most) {
    List<String> headings = new ArrayList<>();
    columns.forEach(metric -> headings.add(isAShare(metric) ? "Share" : heading(metric, ofAlive)));
    headings.add(heading);
    List<Entry> shown = new ArrayList<>();
    List<Entry> rest = new ArrayList<>();
    for (Entry entry : entries) {
      boolean isSlight =
          columns.stream()
              .allMatch(metric -> isAShare(metric) && !isWorthARow(entry.figures().get(metric)));
      (isSlight || shown.size() == most ? rest : shown).add(entry);
    }
    if (!rest.isEmpty()) shown.add(sum(rest, THE_REST));
    shown.add(sum(entries, "total"));
    Table table = new Table(0).withRaggedEnd().add(headings);
    for (Entry entry : shown) {
      for (int i = 0; i < entry.lines().size(); i++) {
        List<String> cells = new ArrayList<>();
        for (Metric metric : columns) cells.add(i == 0 ? number(entry.figures().get(metric)) : "");
        cells.add(entry.lines().get(i));
        table.add(cells);
      }
    }
    return table.toString();
  }

  private static Entry sum(List<Entry> entries, String title) {
    return new Entry(
        entries.stream().map(Entry::figures).reduce(Figures.NONE, Figures::plus), List.of(title));
  }

  private static String heading(Metric metric, boolean ofAlive) {
    if (ofAlive && metric == Metric.ALLOCATIONS) return "Objects";
    return switch (metric) {
      case SIZE, ALLOCATED_BYTES -> "Bytes";
      case LEAKS -> "Leaked";
      case ARC_NOOPS -> "No-ops";
      default ->
          Character.toUpperCase(metric.id().charAt(0)) + metric.id().substring(1).replace('-', ' ');
    };
  }

  /** Samples tell the share of a time far better than the time. */
  private boolean showsShares() {
    return explanation.samples() != null && !isChange;
  }

  private boolean isAShare(Metric metric) {
    return showsShares() && metric == Metric.TIME;
  }

  private boolean isWorthARow(double value) {
    return value != 0 && !(showsShares() && ProfileText.isSlight(value, wholeTime(value)));
  }

  private String number(double value) {
    return showsShares() ? ProfileText.share(value, wholeTime(value)) : amount(value);
  }

  private double wholeTime(double part) {
    return explanation.totals().getOrDefault(Metric.TIME, part);
  }

  private String amount(double value) {
    String sign = value < 0 ? "-" : isChange && value > 0 ? "+" : "";
    if (explanation.samples() != null) return sign + Scale.brief(Unit.NANOSECONDS, Math.abs(value));
    return (value > 0 ? sign : "") + Scale.exactly(value);
  }
}
