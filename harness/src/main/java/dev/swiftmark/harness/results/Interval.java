package dev.swiftmark.harness.results;

import java.util.stream.DoubleStream;

/**
 * Two figures, and where the candidate's ratio to the base lies. The bounds of exact figures equal
 * their ratio.
 *
 * <p>The ratio is that of the two figures, unless a value is 0 or less. All values were then moved
 * up by the same amount, so that they have logarithms.
 */
public record Interval(double base, double candidate, double ratio, double low, double high) {
  public Interval {
    if (!DoubleStream.of(base, candidate, ratio, low, high).allMatch(Double::isFinite))
      throw new IllegalArgumentException("an interval has a figure that is no number");
  }

  /** Widens it to reach at least this far to either side of the ratio, as a log ratio. */
  public Interval widenedTo(double margin) {
    // The bounds stay finite, so that JSON can hold them.
    double factor = Math.exp(Math.min(margin, 50));
    return new Interval(
        base, candidate, ratio, Math.min(low, ratio / factor), Math.max(high, ratio * factor));
  }

  /** Widens it to hold that ratio too. */
  public Interval including(double other) {
    return new Interval(base, candidate, ratio, Math.min(low, other), Math.max(high, other));
  }

  /** An interval of no width, as for exact figures. */
  public static Interval at(double base, double candidate, double ratio) {
    return new Interval(base, candidate, ratio, ratio, ratio);
  }
}
