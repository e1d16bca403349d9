package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.Verdict;
import java.util.OptionalDouble;

/**
 * How far a figure may move before that counts as a change. With both limits, a change counts once
 * it passes either.
 *
 * @param share of the base
 * @param amount in the figure's own unit, and for a block in one operation
 */
public record Tolerance(OptionalDouble share, OptionalDouble amount) {
  /** Figures for one operation are quotients, and 2.1 less 0.1 must not come out above 2. */
  private static final double ROUNDING = 1e-9;

  public Tolerance {
    if (share.isEmpty() && amount.isEmpty())
      throw new IllegalArgumentException("a tolerance needs a share or an amount");
  }

  public static Tolerance relative(double share) {
    return new Tolerance(OptionalDouble.of(share), OptionalDouble.empty());
  }

  public static Tolerance absolute(double amount) {
    return new Tolerance(OptionalDouble.empty(), OptionalDouble.of(amount));
  }

  /** The verdict on two exact figures. */
  public Verdict verdict(double base, double candidate) {
    if (amount.isPresent() && Math.abs(candidate - base) > amount.getAsDouble() + ROUNDING)
      return candidate > base ? Verdict.REGRESSED : Verdict.IMPROVED;
    return share.isPresent() ? Verdict.of(base, candidate, share.getAsDouble()) : Verdict.UNCHANGED;
  }

  public Verdict verdict(Interval found) {
    return Verdict.of(found, shareIn(found));
  }

  /** The tighter limit, as a share of that base. Where the base is 0, an amount is ignored. */
  public double shareOf(double base) {
    if (amount.isEmpty() || base == 0) return share.orElse(0);
    return Math.min(amount.getAsDouble() / Math.abs(base), share.orElse(Double.MAX_VALUE));
  }

  /** As a share of what the interval's ratio is taken of, which is moved up where a value is 0. */
  double shareIn(Interval found) {
    double rise = found.ratio() - 1;
    if (Math.abs(rise) > ROUNDING) return shareOf((found.candidate() - found.base()) / rise);
    return shareOf(found.base() > 0 ? found.base() : 1);
  }
}
