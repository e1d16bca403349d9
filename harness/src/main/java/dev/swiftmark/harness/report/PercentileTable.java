package dev.swiftmark.harness.report;

import dev.swiftmark.harness.report.Column.Role;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Result.Detail;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The percentiles and the throughput of the timed benchmarks of a package-benchmark suite. */
final class PercentileTable {
  private static final List<String> SHOWN = List.of("p0", "p50", "p90", "p99", "p100");

  private PercentileTable() {}

  static Grid of(List<Result> results, Axes whole) {
    List<Result> timed =
        results.stream()
            .filter(each -> each.measured() && each.detail(Detail.PER_SECOND).isPresent())
            .toList();
    Axes axes = Axes.of(timed);
    List<Axes.Row<Result>> rows =
        timed.stream().map(each -> Axes.row(each.configuration(), each)).toList();
    List<Column> columns = new ArrayList<>();
    columns.add(
        new Column(
            Role.NAME,
            "",
            "Time of single calls",
            timed.stream().map(each -> Entries.name(each.series(), "")).toList()));
    columns.addAll(axes.columns(rows));
    for (String name : SHOWN)
      columns.add(
          Column.of(
              Role.FIGURE, name, timed.stream().map(each -> percentile(each, name)).toList()));
    columns.add(
        Column.of(Role.FIGURE, "ops/s", timed.stream().map(PercentileTable::throughput).toList()));
    return new Grid(columns, axes.scope(rows, whole));
  }

  private static String percentile(Result time, String name) {
    return time.details().get(Detail.PERCENTILES.key()) instanceof Map<?, ?> all
            && all.get(name) instanceof Number figure
        ? Scale.brief(time.unit().whole(), figure.doubleValue())
        : "-";
  }

  private static String throughput(Result time) {
    double perSecond = 1e9 / time.value();
    return perSecond < 100
        ? String.format(Locale.ROOT, "%.3g", perSecond)
        : String.format(Locale.ROOT, "%,d", time.detail(Detail.PER_SECOND).orElseThrow());
  }
}
