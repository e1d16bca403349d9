package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.UserError;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** What a claim expects of one of its variants. */
public sealed interface Expectation {
  /** That it costs more than the variant before it, the same, or less. */
  record Relative(Verdict change) implements Expectation {
    private static final Map<String, Verdict> WORDS =
        Map.of("more", Verdict.REGRESSED, "same", Verdict.UNCHANGED, "less", Verdict.IMPROVED);

    Claim.Standing judge(Verdict found) {
      if (found == Verdict.NOT_COMPARABLE) return Claim.Standing.NOT_MEASURED;
      return found == Verdict.INCONCLUSIVE ? Claim.Standing.UNDECIDED : heldIf(found == change);
    }
  }

  /** That its figure is below (-1), at (0) or above (1) an amount. */
  record Value(int side, double amount, Unit unit) implements Expectation {
    Claim.Standing judge(Result result) {
      if (!result.measured() || result.unit().whole() != unit) return Claim.Standing.NOT_MEASURED;
      double error = Objects.requireNonNullElse(result.error(), 0.0);
      double low = Math.signum(result.value() - error - amount);
      double high = Math.signum(result.value() + result.inDoubt() + error - amount);
      return low == high ? heldIf(low == side) : Claim.Standing.UNDECIDED;
    }
  }

  /** That its result has this status. */
  record Ending(Status status) implements Expectation {
    Claim.Standing judge(Result result) {
      // What could not be tried has neither worked nor failed.
      boolean untried = result.status() == Status.UNSUPPORTED && status != Status.UNSUPPORTED;
      return untried ? Claim.Standing.NOT_MEASURED : heldIf(result.status() == status);
    }
  }

  static Expectation parse(String written, Metric metric) {
    String text = written.strip().toLowerCase(Locale.ROOT);
    Verdict change = Relative.WORDS.get(text);
    if (change != null) return new Relative(change);
    for (Status status : Status.values())
      if (status.toString().equals(text)) return new Ending(status);
    if (!text.matches("[<=>].*")) {
      throw new UserError(
          "'"
              + written
              + "' is nothing to expect. Write more, same or less; a value such as \"= 0\" or"
              + " \"< 32 KiB\"; or ok, failed, timeout or unsupported.");
    }
    Amount amount = Amount.parse("value", metric, text.substring(1).strip());
    return new Value("<=>".indexOf(text.charAt(0)) - 1, amount.value(), amount.unit());
  }

  private static Claim.Standing heldIf(boolean held) {
    return held ? Claim.Standing.HELD : Claim.Standing.DID_NOT_HOLD;
  }
}
