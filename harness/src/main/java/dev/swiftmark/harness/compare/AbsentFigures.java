package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import org.jspecify.annotations.Nullable;

/** Gives the verdict on a series for which one side, or both, has no figure. */
final class AbsentFigures {
  private AbsentFigures() {}

  /** A result is null where its run does not mention the series at all. */
  static Assessment assess(
      @Nullable Result before, @Nullable Result after, boolean comparesTargets) {
    if (after != null && after.failed()) {
      return before != null && before.failed()
          ? Assessment.unjudged("Both sides fail. The candidate: " + after.reason())
          : Assessment.without(Verdict.MISSING, Comparison.NEWLY_FAILS + after.reason());
    }
    boolean baseHasIt = before != null && before.measured();
    boolean candidateHasIt = after != null && after.measured();
    if (candidateHasIt && before != null && before.failed())
      return Assessment.without(Verdict.NEW, "Only the base fails: " + before.reason());
    Result lacking = after == null || candidateHasIt ? before : after;
    String why = lacking == null || lacking.reason() == null ? "" : " " + lacking.reason();
    if (baseHasIt && after != null && after.metric() == Metric.INSTRUCTIONS)
      return after.blocked()
          ? Assessment.unjudged("The candidate's could not be counted." + why)
          : Assessment.without(Verdict.NOT_COMPARABLE, "The candidate's were not counted." + why);
    // Targets differ in what can be measured on them, and that is no loss.
    if (baseHasIt && !comparesTargets)
      return Assessment.without(Verdict.MISSING, "The candidate has no such result." + why);
    if (after != null && lacking != null && lacking.blocked())
      return Assessment.unjudged("It could not be measured on both sides." + why);
    return candidateHasIt && !comparesTargets
        ? Assessment.without(Verdict.NEW, "The base has no such result." + why)
        : Assessment.without(Verdict.NOT_COMPARABLE, "It was not measured on both sides." + why);
  }
}
