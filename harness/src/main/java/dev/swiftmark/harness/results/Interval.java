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

  /** At least so wide, as a log ratio to either side. */
  public Interval widenedTo(double margin) {
    // The bounds stay finite, so that JSON can hold them.
    double factor = Math.exp(Math.min(margin, 50));
    return new Interval(
        base, candidate, ratio, Math.min(low, ratio / factor), Math.max(high, ratio * factor));
  }

  /** So wide that it holds that ratio too. */
  public Interval including(double other) {
    return new Interval(base, candidate, ratio, Math.min(low, other), Math.max(high, other));
  }

  /** It has no width. */
  public static Interval at(double base, double candidate, double ratio) {
    return new Interval(base, candidate, ratio, ratio, ratio);
  }
}
