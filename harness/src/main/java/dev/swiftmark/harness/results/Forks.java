package dev.swiftmark.harness.results;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** JMH's statistics, with the fork as the unit: batches within one fork are not independent. */
public final class Forks {
  public static final double CONFIDENCE = 0.999;

  private Forks() {}

  public static double[] means(List<List<Double>> samples) {
    return samples.stream().mapToDouble(Forks::mean).toArray();
  }

  public static Statistics statistics(List<List<Double>> samples) {
    return new ListStatistics(means(samples));
  }

  public static double mean(List<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
  }

  /** The means of so many equal batches, without the digits that are only noise. */
  public static List<Double> batchMeans(List<Double> values, int batches) {
    int size = values.size() / batches;
    return IntStream.range(0, batches)
        .mapToObj(batch -> mean(values.subList(batch * size, (batch + 1) * size)))
        .map(mean -> new BigDecimal(mean, new MathContext(6)).doubleValue())
        .toList();
  }
}
