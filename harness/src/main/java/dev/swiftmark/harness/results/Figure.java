package dev.swiftmark.harness.results;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.util.Statistics;

/**
 * A score, and the samples that it is the mean of.
 *
 * @param error half the 99.9% interval over the fork means; null for an exact figure
 * @param samples batch means by fork; empty for an exact figure
 */
public record Figure(double score, @Nullable Double error, List<List<Double>> samples) {
  public static Figure exact(double score) {
    return new Figure(score, null, List.of());
  }

  public static Figure sampled(List<List<Double>> samples) {
    Statistics statistics = Forks.statistics(samples);
    return new Figure(statistics.getMean(), statistics.getMeanErrorAt(Forks.CONFIDENCE), samples);
  }

  /** Of one count from each run. It is exact if they all agree. */
  public static Figure counted(List<Double> runs) {
    return runs.stream().distinct().count() == 1
        ? exact(runs.get(0))
        : sampled(runs.stream().map(List::of).toList());
  }

  public boolean isSampled() {
    return error != null;
  }

  /** The mean of each fork. An exact figure has one value, its score. */
  public double[] values() {
    return samples.isEmpty() ? new double[] {score} : Forks.means(samples);
  }
}
