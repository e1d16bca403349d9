package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What two results say, before any rule on what gates.
 *
 * @param unjudged whether a figure applies here, and could not be set against another
 */
record Assessment(
    Verdict verdict,
    @Nullable Interval interval,
    Comparison.@Nullable Basis basis,
    int pairs,
    boolean unjudged,
    @Nullable String reason) {
  static Assessment sampled(
      Interval interval, Tolerance threshold, Comparison.Basis basis, int pairs) {
    return new Assessment(threshold.verdict(interval), interval, basis, pairs, false, null);
  }

  static Assessment exact(double base, double candidate, Tolerance threshold) {
    return new Assessment(
        threshold.verdict(base, candidate),
        Estimates.exact(base, candidate),
        Comparison.Basis.EXACT,
        0,
        false,
        null);
  }

  /** For a series without two figures to compare, where that leaves nothing undecided. */
  static Assessment without(Verdict verdict, String reason) {
    return new Assessment(verdict, null, null, 0, false, reason);
  }

  static Assessment unjudged(String reason) {
    return new Assessment(Verdict.NOT_COMPARABLE, null, null, 0, true, reason);
  }

  static Assessment ofOtherUnits(Result before, Result after) {
    return unjudged("The units differ: " + before.unit() + " and " + after.unit() + ".");
  }

  /** For a figure that is better where it is larger. */
  Assessment reversed() {
    if (verdict != Verdict.REGRESSED && verdict != Verdict.IMPROVED) return this;
    Verdict other = verdict == Verdict.REGRESSED ? Verdict.IMPROVED : Verdict.REGRESSED;
    return new Assessment(other, interval, basis, pairs, unjudged, reason);
  }

  Assessment because(String why) {
    return new Assessment(verdict, interval, basis, pairs, unjudged, why);
  }

  /** The same figures, left undecided because they may lack a part, such as a leak in doubt. */
  Assessment inDoubt(String why) {
    return new Assessment(Verdict.INCONCLUSIVE, interval, basis, pairs, true, why);
  }

  /** The same figures, with a verdict that rests on something else. */
  Assessment settled(Verdict other, Comparison.Basis by, String why) {
    return new Assessment(other, interval, by, pairs, false, why);
  }
}
