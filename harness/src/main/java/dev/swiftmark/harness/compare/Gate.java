package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import java.util.Comparator;
import java.util.List;

/** The one place that decides between pass, fail and undecided. */
public final class Gate {
  private Gate() {}

  /**
   * The outcome of some verdicts.
   *
   * @param faulty whether something else is wrong, such as a broken budget or a failing cell
   */
  public static Outcome of(List<Comparison> comparisons, boolean faulty) {
    if (faulty || comparisons.stream().anyMatch(Comparison::gates)) return Outcome.FAIL;
    return comparisons.stream().anyMatch(Comparison::undecided) ? Outcome.UNDECIDED : Outcome.PASS;
  }

  /** For two sides that the user named, which must have something in common to pass. */
  public static Outcome ofSides(List<Comparison> comparisons, boolean faulty) {
    return undecidedIf(!comparedAnything(comparisons), of(comparisons, faulty));
  }

  /** For a night, which does not pass if the night before it could not be read. */
  static Outcome ofNight(List<Comparison> comparisons, boolean faulty, boolean baseInDoubt) {
    return undecidedIf(baseInDoubt, of(comparisons, faulty));
  }

  /** A budget that may or may not hold keeps any outcome from being a pass. */
  public static Outcome withBudgetsInDoubt(List<String> doubts, Outcome outcome) {
    return undecidedIf(!doubts.isEmpty(), outcome);
  }

  private static Outcome undecidedIf(boolean doubt, Outcome outcome) {
    return doubt && outcome == Outcome.PASS ? Outcome.UNDECIDED : outcome;
  }

  /** For a nightly job, which also fails if a lane that it requires did not arrive. */
  public static Outcome ofLanes(List<Night> lanes, List<String> absent) {
    if (!absent.isEmpty()) return Outcome.FAIL;
    return lanes.stream()
        .map(Night::outcome)
        .min(Comparator.naturalOrder())
        .orElse(Outcome.UNDECIDED);
  }

  public static boolean comparedAnything(List<Comparison> comparisons) {
    return comparisons.stream().anyMatch(each -> each.verdict().isCompared());
  }
}
