package dev.swiftmark.harness.report;

import dev.swiftmark.harness.compare.Growth;
import dev.swiftmark.harness.report.Column.Role;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.ToolchainNames;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How each figure of a block with {@code over:} grows with its parameter, as an exponent. */
final class GrowthReport {
  private static final double BEND = 0.2;

  /** The curves of one block in one cell. */
  private record Curves(Series block, Map<Metric, String> exponents) {}

  private GrowthReport() {}

  /** A row for each block, and a column for each metric. */
  static Grid brief(List<Result> results, Axes whole) {
    List<Growth> curves = Growth.among(results);
    Axes axes =
        Axes.of(curves.stream().map(each -> each.points().firstEntry().getValue()).toList());
    List<Axes.Row<Curves>> apart = new ArrayList<>();
    for (List<Growth> ofABlock : Entries.grouped(curves, each -> each.series().benchmark()))
      for (List<Growth> cell : Entries.grouped(ofABlock, each -> each.series().configuration())) {
        Map<Metric, String> exponents = new EnumMap<>(Metric.class);
        cell.forEach(curve -> exponents.put(curve.series().metric(), exponents(curve)));
        Series block = cell.get(0).series();
        apart.add(Axes.row(block.configuration(), new Curves(block, exponents)));
      }
    List<Axes.Row<Curves>> rows =
        axes.merged(apart, each -> List.of(each.block().benchmark(), each.exponents()));
    List<Column> columns = new ArrayList<>();
    columns.add(
        new Column(
            Role.NAME,
            "",
            "Growth",
            rows.stream().map(row -> Entries.name(row.first().block(), "")).toList()));
    columns.addAll(axes.columns(rows));
    for (Metric metric :
        curves.stream().map(each -> each.series().metric()).distinct().sorted().toList())
      columns.add(
          Column.of(
              Role.FIGURE,
              metric.id(),
              rows.stream()
                  .map(row -> row.first().exponents().getOrDefault(metric, "-"))
                  .toList()));
    return new Grid(
        columns,
        Entries.sentences(
            axes.scope(rows, whole),
            curves.stream().anyMatch(GrowthReport::bends)
                ? "In brackets is the growth between the last two parameters."
                : ""));
  }

  private static String exponents(Growth curve) {
    return curve.overall() + (bends(curve) ? " (" + curve.lastStep() + ")" : "");
  }

  /** Whether the whole curve would mislead about its end. */
  private static boolean bends(Growth curve) {
    return Math.abs(curve.bend()) >= BEND;
  }

  static String render(List<Result> results) {
    List<Growth> curves = Growth.among(results);
    if (curves.isEmpty()) return "";
    Table table =
        new Table(2).add("Growth with the parameter", "Cell", "From", "To", "Overall", "Last step");
    ToolchainNames toolchains = ToolchainNames.in(results);
    for (Growth curve : curves)
      table.add(
          curve.series().benchmark() + ":" + curve.series().metric(),
          toolchains.label(curve.series().configuration()),
          String.valueOf(curve.points().firstEntry().getValue().series().parameter()),
          String.valueOf(curve.points().lastEntry().getValue().series().parameter()),
          curve.overall(),
          curve.lastStep());
    return table.toString();
  }
}
