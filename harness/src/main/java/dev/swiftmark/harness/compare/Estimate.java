package dev.swiftmark.harness.compare;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/**
 * Two figures, and an interval for the candidate over the base. docs/comparing.md gives the method.
 * Each factory takes {@code alpha}, the chance that its interval may miss.
 */
record Estimate(double base, double candidate, double low, double high) {
  private static final int FEWEST_TO_TRIM = 10;

  double ratio() {
    return candidate / base;
  }

  /**
   * For forks taken in pairs: Tukey and McLaughlin's interval for the 20% trimmed mean of the
   * pairs' log ratios. The two figures are geometric means over the pairs that are kept.
   */
  static Estimate paired(double[] base, double[] candidate, double alpha) {
    int n = Math.min(base.length, candidate.length);
    IntFunction<Double> logRatio = i -> log(candidate[i]) - log(base[i]);
    int trimmed = n < FEWEST_TO_TRIM ? 0 : n / 5;
    List<Integer> kept =
        IntStream.range(0, n)
            .boxed()
            .sorted(Comparator.comparing(logRatio::apply))
            .toList()
            .subList(trimmed, n - trimmed);
    double least = logRatio.apply(kept.get(0));
    double most = logRatio.apply(kept.get(kept.size() - 1));
    Statistics winsorized =
        new ListStatistics(
            IntStream.range(0, n)
                .mapToDouble(i -> Math.max(least, Math.min(most, logRatio.apply(i))))
                .toArray());
    double error =
        Math.sqrt(winsorized.getVariance() * (n - 1) / ((double) kept.size() * (kept.size() - 1)));
    return around(
        geometricMean(base, kept),
        geometricMean(candidate, kept),
        t(kept.size() - 1, alpha) * error);
  }

  /**
   * For forks of separate runs: Welch's interval for the difference of the means, over the base.
   */
  static Estimate unpaired(
      double baseScore, double[] base, double candidateScore, double[] candidate, double alpha) {
    double first = varianceOfMean(base);
    double second = varianceOfMean(candidate);
    double freedom =
        Math.pow(first + second, 2)
            / (first * first / Math.max(1, base.length - 1)
                + second * second / Math.max(1, candidate.length - 1));
    double margin = first + second == 0 ? 0 : t(freedom, alpha) * Math.sqrt(first + second);
    return new Estimate(
        baseScore,
        candidateScore,
        Math.max(0, candidateScore - margin) / baseScore,
        (candidateScore + margin) / baseScore);
  }

  /** At least so wide, as a log ratio to either side. */
  Estimate widenedTo(double margin) {
    Estimate wide = around(base, candidate, margin);
    return new Estimate(base, candidate, Math.min(low, wide.low), Math.max(high, wide.high));
  }

  static double t(double freedom, double alpha) {
    return new TDistribution(freedom).inverseCumulativeProbability(1 - alpha / 2);
  }

  static Estimate around(double base, double candidate, double logMargin) {
    // Finite, so that JSON can hold it.
    double factor = Math.exp(Math.min(logMargin, 50));
    return new Estimate(base, candidate, candidate / base / factor, candidate / base * factor);
  }

  private static double geometricMean(double[] values, List<Integer> kept) {
    return Math.exp(kept.stream().mapToDouble(i -> log(values[i])).average().orElseThrow());
  }

  static double varianceOfMean(double[] values) {
    return values.length < 2 ? 0 : new ListStatistics(values).getVariance() / values.length;
  }

  // A kernel that accounts CPU time in ticks can report 0 for one fork.
  private static double log(double value) {
    return Math.log(Math.max(value, 1e-9));
  }
}
