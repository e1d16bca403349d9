package dev.swiftmark.harness.report;

import dev.swiftmark.harness.compare.Growth;
import dev.swiftmark.harness.results.Result;
import java.util.List;

/** How each figure of a block with {@code over:} grows with its parameter, as an exponent. */
final class GrowthReport {
  private GrowthReport() {}

  static String render(List<Result> results) {
    List<Growth> curves = Growth.among(results);
    if (curves.isEmpty()) return "";
    Table table =
        new Table(2).add("Growth with the parameter", "Cell", "From", "To", "Overall", "Last step");
    for (Growth curve : curves)
      table.add(
          curve.series().benchmark() + ":" + curve.series().metric(),
          curve.series().configuration().label(),
          String.valueOf(curve.points().firstEntry().getValue().series().parameter()),
          String.valueOf(curve.points().lastEntry().getValue().series().parameter()),
          curve.overall(),
          curve.lastStep());
    return table.toString();
  }
}
