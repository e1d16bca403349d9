package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Interval;
import java.util.List;

/**
 * When paired sampling may look at its data. Each look, for each figure of the table, gets an equal
 * share of one error rate, so that neither looking again nor a large table raises it.
 *
 * @param figures how many sampled figures the table has
 */
public record StoppingRule(int figures) {
  /** The chance that any interval of a whole comparison misses. */
  public static final double ERROR_RATE = 0.01;

  private static final List<Integer> LOOKS =
      List.of(10, 15, 22, 33, 50, 75, 110, 165, 250, 375, 560);

  public static boolean looksAt(int pairs) {
    return LOOKS.contains(pairs);
  }

  public static boolean isLast(int pairs) {
    return pairs >= LOOKS.get(LOOKS.size() - 1);
  }

  /** The error rate is shared with one more look, which is taken when time runs out. */
  public Interval interval(double[] base, double[] candidate) {
    return Estimates.paired(base, candidate, ERROR_RATE / figures / (LOOKS.size() + 1));
  }
}
