package dev.swiftmark.harness.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.report.Column.Entry;
import dev.swiftmark.harness.report.Column.Role;
import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Counts and sizes, with a row for each benchmark and a column for each metric. Cells with the same
 * figures share a row. In a long table, a metric that mostly differs between cells gets a column
 * for each of them, so that it does not multiply the rows.
 */
final class ExactTable {
  /** What one column measures. A board's launch has another unit than a timed one. */
  private record Quantity(Metric metric, Unit unit) {
    static Quantity of(Result result) {
      return new Quantity(result.metric(), result.unit());
    }
  }

  private final String title;

  /** Each list has one benchmark's results in one cell, of which one or more were measured. */
  private final List<List<Result>> cells;

  private final List<Result> results;
  private final Axes axes;
  private final Axes whole;
  private final Map<Quantity, Digits> digits = new HashMap<>();

  private ExactTable(String title, List<Result> all, Axes whole) {
    this.title = title;
    this.whole = whole;
    cells =
        Entries.grouped(all, Result::benchmark).stream()
            .flatMap(
                its ->
                    Entries.grouped(its, each -> each.configuration().label()).stream()
                        .sorted(
                            Comparator.comparing(
                                cell -> cell.get(0).configuration(), whole.order())))
            .filter(cell -> cell.stream().anyMatch(Result::measured))
            .toList();
    results = cells.stream().flatMap(List::stream).toList();
    axes = Axes.of(results);
    for (List<Result> column : Entries.grouped(results, Quantity::of))
      digits.put(
          Quantity.of(column.get(0)),
          Digits.ofExact(
              column.get(0).unit().whole(),
              column.stream().filter(Result::measured).map(ExactTable::figure).toList()));
  }

  /** It has no column for each cell while it has at most so many rows. */
  static Grid of(String title, List<Result> results, Axes whole, int fewRows) {
    ExactTable table = new ExactTable(title, results, whole);
    Grid tall = table.spreading(List.of());
    if (tall.rows() <= Math.max(1, fewRows)) return tall;
    Grid best = tall;
    int least = tall.cost();
    List<Quantity> differing = table.differing();
    for (int count = 1; count <= differing.size(); count++) {
      Grid wide = table.spreading(differing.subList(0, count));
      int cost = wide.cost();
      if (cost >= least) continue;
      best = wide;
      least = cost;
    }
    return best;
  }

  /** The mean of a count that varies gets its whole digits, or else three. */
  private static double figure(Result result) {
    if (!result.isSampled()) return result.value();
    return result.value() >= 100
        ? Math.rint(result.value())
        : new BigDecimal(result.value(), new MathContext(3)).doubleValue();
  }

  /** The three or fewer that differ between the cells of the most benchmarks, in that order. */
  private List<Quantity> differing() {
    Map<Quantity, Integer> benchmarks = new HashMap<>();
    for (List<List<Result>> its : Entries.grouped(cells, cell -> cell.get(0).benchmark()))
      for (Quantity quantity : digits.keySet())
        if (its.stream().map(cell -> content(cell, quantity::equals)).distinct().count() > 1)
          benchmarks.merge(quantity, 1, Integer::sum);
    return quantities().stream()
        .filter(benchmarks::containsKey)
        .sorted(Comparator.comparingInt(quantity -> -benchmarks.getOrDefault(quantity, 0)))
        .limit(3)
        .toList();
  }

  private List<Quantity> quantities() {
    return digits.keySet().stream()
        .sorted(Comparator.comparing(Quantity::metric).thenComparing(Quantity::unit))
        .toList();
  }

  /** It is equal for cells that agree in these quantities. */
  private static Map<Quantity, Object> content(List<Result> cell, Predicate<Quantity> which) {
    Map<Quantity, Object> content = new HashMap<>();
    for (Result result : cell)
      if (which.test(Quantity.of(result)))
        content.put(
            Quantity.of(result),
            result.measured()
                ? List.of(result.value(), result.inDoubt(), Optional.ofNullable(result.error()))
                : result.status());
    return content;
  }

  private Grid spreading(List<Quantity> spread) {
    List<Axes.Row<List<Result>>> rows =
        axes.merged(
            cells.stream().map(cell -> Axes.row(cell.get(0).configuration(), cell)).toList(),
            cell ->
                List.of(cell.get(0).benchmark(), content(cell, each -> !spread.contains(each))));
    List<Column> figures = new ArrayList<>();
    for (Quantity quantity : quantities())
      if (spread.contains(quantity)) figures.addAll(aColumnForEachCell(quantity, rows));
      else figures.add(column(quantity, "", titleOf(quantity), rows, result -> true));
    List<Column> constant =
        figures.stream().filter(each -> each.group().isEmpty() && each.isConstant()).toList();
    if (constant.size() == figures.size()) constant = List.of();
    figures.removeAll(constant);
    List<Column> columns = new ArrayList<>();
    columns.add(
        new Column(
            Role.NAME,
            "",
            title,
            rows.stream().map(row -> Entries.name(row.first().get(0).series(), "")).toList()));
    columns.addAll(axes.columns(rows));
    columns.addAll(figures);
    String scope =
        spread.size() == digits.size()
            ? ""
            : axes.scope(rows, whole, spread.isEmpty() ? "The same" : "Otherwise the same");
    return new Grid(columns, Entries.sentences(scope, inEveryRow(constant)));
  }

  private List<Column> aColumnForEachCell(Quantity quantity, List<Axes.Row<List<Result>>> rows) {
    List<String> labels =
        results.stream()
            .filter(each -> Quantity.of(each).equals(quantity))
            .map(each -> axes.label(each.configuration()))
            .distinct()
            .toList();
    int shared = Axes.sharedStart(labels);
    return labels.stream()
        .map(
            label ->
                column(
                    quantity,
                    titleOf(quantity),
                    label.substring(shared),
                    rows,
                    result -> axes.label(result.configuration()).equals(label)))
        .toList();
  }

  /** A launch that is counted needs its unit, since that metric is a time elsewhere. */
  private static String titleOf(Quantity quantity) {
    boolean counted = quantity.metric() == Metric.LAUNCH && quantity.unit() == Unit.COUNT;
    return quantity.metric() + (counted ? " (instr.)" : "");
  }

  private static String inEveryRow(List<Column> constant) {
    if (constant.isEmpty()) return "";
    return Entries.grouped(constant, column -> column.entries().get(0).text()).stream()
        .flatMap(List::stream)
        .map(column -> column.title() + " " + column.entries().get(0).text().strip())
        .collect(joining(", ", "In every row: ", "."));
  }

  private Column column(
      Quantity quantity,
      String group,
      String heading,
      List<Axes.Row<List<Result>>> rows,
      Predicate<Result> which) {
    Digits written = requireNonNull(digits.get(quantity));
    List<Optional<Result>> found =
        rows.stream()
            .map(
                row ->
                    row.items().stream()
                        .flatMap(List::stream)
                        .filter(each -> Quantity.of(each).equals(quantity) && which.test(each))
                        .findFirst())
            .toList();
    int longestFraction =
        found.stream()
            .flatMap(Optional::stream)
            .filter(Result::measured)
            .mapToInt(each -> fractionOf(written.exact(figure(each))))
            .max()
            .orElse(0);
    return new Column(
        Role.FIGURE,
        group,
        heading,
        found.stream()
            .map(row -> row.map(each -> entry(each, written, longestFraction)).orElse(Entry.ABSENT))
            .toList());
  }

  private static int fractionOf(String number) {
    return number.contains(".") ? number.length() - number.indexOf('.') : 0;
  }

  /** Spaces stand in for decimals, so that the whole digits line up. */
  private static Entry entry(Result result, Digits written, int longestFraction) {
    if (!result.measured()) return Entries.status(result);
    String number = written.exact(figure(result));
    String text =
        (result.inDoubt() > 0 ? ">=" : "")
            + (result.isSampled() ? "~" : "")
            + number
            + " ".repeat(longestFraction - fractionOf(number))
            + written.suffix();
    boolean leaks = Stream.of(Metric.LEAKS, Metric.LEAKED_BYTES).anyMatch(result.metric()::equals);
    return Entry.of(
        text,
        result.inDoubt() > 0
            ? Style.YELLOW
            : result.value() == 0 ? Style.FAINT : leaks ? Style.RED : Style.PLAIN);
  }
}
