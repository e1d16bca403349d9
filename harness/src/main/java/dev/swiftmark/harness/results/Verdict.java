package dev.swiftmark.harness.results;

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
  public static Verdict of(Interval found, double threshold) {
    if (found.low() > 1 && found.ratio() > 1 + threshold) return REGRESSED;
    if (found.high() < 1 && found.ratio() < 1 - threshold) return IMPROVED;
    return found.low() >= 1 - threshold && found.high() <= 1 + threshold ? UNCHANGED : INCONCLUSIVE;
  }

  /** The one rule for exact figures. */
  public static Verdict of(double base, double candidate, double threshold) {
    double allowed = Math.abs(base) * threshold;
    if (candidate - base > allowed) return REGRESSED;
    return base - candidate > allowed ? IMPROVED : UNCHANGED;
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
