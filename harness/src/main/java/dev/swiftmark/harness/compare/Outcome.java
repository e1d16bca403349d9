package dev.swiftmark.harness.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * A whole comparison.
 *
 * @param base the side, as it was given
 * @param interleaved whether both sides were measured now, in turns
 * @param overBudget the candidate's figures that break a budget
 * @param candidateFails whether it was measured now, and failed to build or run
 */
public record Outcome(
    String base,
    String candidate,
    boolean interleaved,
    List<Comparison> comparisons,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Budgets.Breach> overBudget,
    boolean candidateFails,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Change> changes) {
  public boolean comparedAnything() {
    return comparisons.stream().anyMatch(each -> each.verdict().isCompared());
  }

  public boolean failsTheGate() {
    return candidateFails
        || !overBudget.isEmpty()
        || comparisons.stream().anyMatch(Comparison::gates);
  }

  @JsonProperty
  public boolean passed() {
    return comparedAnything() && !failsTheGate();
  }
}
