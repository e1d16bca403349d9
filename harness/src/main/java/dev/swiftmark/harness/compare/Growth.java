package dev.swiftmark.harness.compare;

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

/**
 * How a figure of a block with {@code over:} grows with its parameter.
 *
 * @param series without a parameter
 * @param points by their parameters, of which there are at least two
 */
public record Growth(Series series, NavigableMap<Double, Result> points) {
  public static List<Growth> among(List<Result> results) {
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
    return curves.entrySet().stream()
        .map(each -> new Growth(each.getKey(), each.getValue()))
        .toList();
  }

  /** The growth over all points, as an exponent such as n^1.02. */
  public String overall() {
    return exponent(points);
  }

  /** Fixed costs flatten the start of a curve, and can hide a quadratic from the fit. */
  public String lastStep() {
    return exponent(lastTwo());
  }

  /** How far the exponent of the last step is above the overall one. */
  public double bend() {
    return slope(lastTwo()) - slope(points);
  }

  private Map<Double, Result> lastTwo() {
    return points.tailMap(points.lowerKey(points.lastKey()));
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

  private static String exponent(Map<Double, Result> curve) {
    return String.format(Locale.ROOT, "n^%.2f", (double) Math.round(slope(curve) * 100) / 100);
  }

  /** It is that of the least-squares line through the logarithms. */
  private static double slope(Map<Double, Result> curve) {
    SimpleRegression line = new SimpleRegression();
    curve.forEach((size, result) -> line.addData(Math.log(size), Math.log(result.value())));
    return line.getSlope();
  }
}
