package dev.swiftmark.harness.compare;

import java.util.Locale;

/** What a comparison says of one series. */
public enum Verdict {
  REGRESSED,
  MISSING,
  IMPROVED,
  NEW,
  INCONCLUSIVE,
  NOT_COMPARABLE,
  UNCHANGED;

  /** The one rule for every figure that has an interval. */
  static Verdict of(Estimate estimate, double threshold) {
    if (estimate.low() > 1 && estimate.ratio() > 1 + threshold) return REGRESSED;
    if (estimate.high() < 1 && estimate.ratio() < 1 - threshold) return IMPROVED;
    return estimate.low() >= 1 - threshold && estimate.high() <= 1 + threshold
        ? UNCHANGED
        : INCONCLUSIVE;
  }

  /** Whether two figures were set against each other. */
  public boolean isCompared() {
    return this != MISSING && this != NEW && this != NOT_COMPARABLE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
