package dev.swiftmark.harness.compare;

import java.util.List;

/**
 * When paired sampling may look at its data. Each look, for each figure of the table, gets an equal
 * share of one error rate, so that neither looking again nor a large table raises it.
 *
 * @param figures how many sampled figures the table has
 */
public record Looks(int figures) {
  /** The chance that any interval of a whole comparison misses. */
  public static final double ERROR_RATE = 0.01;

  private static final List<Integer> PAIRS =
      List.of(10, 15, 22, 33, 50, 75, 110, 165, 250, 375, 560);

  public static boolean isDue(int pairs) {
    return PAIRS.contains(pairs);
  }

  public static boolean isLast(int pairs) {
    return pairs >= PAIRS.get(PAIRS.size() - 1);
  }

  /** One more look is for when time runs out. */
  Estimate estimate(double[] base, double[] candidate) {
    return Estimate.paired(base, candidate, ERROR_RATE / figures / (PAIRS.size() + 1));
  }

  public Verdict verdict(double[] base, double[] candidate, double threshold) {
    return Verdict.of(estimate(base, candidate), threshold);
  }
}
