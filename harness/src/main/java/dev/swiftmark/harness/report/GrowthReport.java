package dev.swiftmark.harness.report;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Series;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.jspecify.annotations.Nullable;

/** How each figure of a block with {@code over:} grows with its parameter, as an exponent. */
final class GrowthReport {
  private GrowthReport() {}

  static String render(List<Result> results) {
    Map<Series, NavigableMap<Double, Result>> curves = new LinkedHashMap<>();
    for (Result result : results) {
      OptionalDouble size = sizeOf(result.series().parameter());
      // A figure of 0 has no logarithm, so a curve begins where its figure does.
      if (size.isEmpty() || !result.measured() || result.value() <= 0) continue;
      curves
          .computeIfAbsent(result.series().at(null), unused -> new TreeMap<>())
          .put(size.getAsDouble(), result);
    }
    curves.values().removeIf(curve -> curve.size() < 2);
    if (curves.isEmpty()) return "";
    Table table =
        new Table(2).add("Growth with the parameter", "Cell", "From", "To", "Overall", "Last step");
    curves.forEach(
        (series, curve) ->
            table.add(
                series.benchmark() + ":" + series.metric(),
                series.configuration().label(),
                String.valueOf(curve.firstEntry().getValue().series().parameter()),
                String.valueOf(curve.lastEntry().getValue().series().parameter()),
                exponent(curve),
                // Fixed costs flatten the start of a curve, and can hide a quadratic from the fit.
                exponent(curve.tailMap(curve.lowerKey(curve.lastKey())))));
    return table.toString();
  }

  private static OptionalDouble sizeOf(@Nullable String parameter) {
    if (parameter == null) return OptionalDouble.empty();
    try {
      double size = new BigDecimal(parameter).doubleValue();
      return size > 0 && Double.isFinite(size) ? OptionalDouble.of(size) : OptionalDouble.empty();
    } catch (NumberFormatException aWord) {
      return OptionalDouble.empty();
    }
  }

  /** It is the slope of the least-squares line through the logarithms. */
  private static String exponent(Map<Double, Result> curve) {
    SimpleRegression line = new SimpleRegression();
    curve.forEach((size, result) -> line.addData(Math.log(size), Math.log(result.value())));
    return String.format(Locale.ROOT, "n^%.2f", (double) Math.round(line.getSlope() * 100) / 100);
  }
}
