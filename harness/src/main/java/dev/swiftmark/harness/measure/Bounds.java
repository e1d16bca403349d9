package dev.swiftmark.harness.measure;

import java.util.Collections;
import java.util.List;

/**
 * What one run shows of a count. The two totals differ only where a scan for leaks had doubts.
 *
 * @param operations that the totals are of, and 1 for a whole program
 */
record Bounds(long leastTotal, long mostTotal, long operations) {
  /**
   * A stale word can raise a doubt in one run that another run settles. So where one count fits
   * every run, each gets the narrowest bounds. Otherwise the count itself varies.
   */
  static List<Bounds> settled(List<Bounds> runs) {
    long least = runs.stream().mapToLong(Bounds::leastTotal).max().orElse(0);
    long most = runs.stream().mapToLong(Bounds::mostTotal).min().orElse(0);
    if (least > most || runs.stream().map(Bounds::operations).distinct().count() != 1) return runs;
    return Collections.nCopies(runs.size(), new Bounds(least, most, runs.get(0).operations()));
  }

  /** For one operation. */
  double least() {
    return (double) leastTotal / (double) operations;
  }

  /** How much more than {@link #least} it may be. */
  double inDoubt() {
    return (double) (mostTotal - leastTotal) / (double) operations;
  }
}
