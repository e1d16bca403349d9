package dev.swiftmark.harness.results;

import java.util.Locale;

/** How a comparison or a night ends. Of several, the first in this order is that of the whole. */
public enum Outcome {
  /** A regression, a missing result, a failing cell or a broken budget. */
  FAIL,
  /** None of those, but a figure that gates could not be judged. */
  UNDECIDED,
  /** Every figure that gates was judged, and none regressed. */
  PASS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
