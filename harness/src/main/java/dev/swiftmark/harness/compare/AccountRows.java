package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Account.Kind;
import dev.swiftmark.harness.results.Account.Row;
import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.series.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Cuts a change down to the few rows of one metric that a night stores. */
public final class AccountRows {
  private static final int MOST_OF_A_KIND = 8;

  private AccountRows() {}

  public static List<Row> of(Change change, Metric metric) {
    Explanation difference = change.difference();
    if (metric.kind() == Metric.Kind.SIZE)
      return largest(
          Kind.SYMBOL,
          rowsOf(difference, Breakdown.Kind.SYMBOLS)
              .map(
                  row ->
                      new Row(Kind.SYMBOL, row.label(Label.NAME), null, row.figure(Metric.SIZE))));
    boolean isLeak = Breakdown.Kind.LEAKS.usualMetrics().contains(metric);
    List<Row> rows =
        largest(
            Kind.LINE,
            rowsOf(difference, isLeak ? Breakdown.Kind.LEAKS : Breakdown.Kind.LINES)
                .map(row -> lineOf(row, metric)));
    if (difference.profiled().filter(metric::equals).isPresent())
      rows.addAll(
          largest(
              Kind.FUNCTION,
              difference.functions().stream()
                  .map(each -> new Row(Kind.FUNCTION, each.name(), null, each.own()))));
    return rows;
  }

  private static Stream<Breakdown.Row> rowsOf(Explanation difference, Breakdown.Kind kind) {
    return difference.breakdown(kind).stream().flatMap(found -> found.allRows().stream());
  }

  private static Row lineOf(Breakdown.Row row, Metric metric) {
    String type = row.labels().get(Label.TYPE);
    String location = row.labels().getOrDefault(Label.LOCATION, "");
    return new Row(
        Kind.LINE,
        type == null ? location : (type + " " + location).strip(),
        row.labels().get(Label.SOURCE),
        row.figure(metric));
  }

  /** One more row sums up the smaller ones, so that the total stays whole. */
  private static List<Row> largest(Kind kind, Stream<Row> all) {
    List<Row> rows =
        all.filter(row -> row.change() != 0)
            .sorted(Comparator.comparingDouble(row -> -Math.abs(row.change())))
            .toList();
    if (rows.size() <= MOST_OF_A_KIND + 1) return new ArrayList<>(rows);
    List<Row> kept = new ArrayList<>(rows.subList(0, MOST_OF_A_KIND));
    double rest = rows.stream().skip(MOST_OF_A_KIND).mapToDouble(Row::change).sum();
    kept.add(new Row(kind, "(all others)", null, Math.rint(rest * 1e6) / 1e6));
    return kept;
  }
}
