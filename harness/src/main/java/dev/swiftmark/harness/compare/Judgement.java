package dev.swiftmark.harness.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.swiftmark.harness.results.Breach;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A whole comparison, as {@code compare --format json} prints it.
 *
 * @param base the side, as it was given
 * @param interleaved whether both sides were measured now, in turns
 * @param overBudget the candidate's figures that break a budget
 * @param budgetsInDoubt the budgets that may or may not hold, in sentences
 * @param faults what else fails the gate, in sentences
 * @param candidateFails whether it was measured now, and failed to build or run
 * @param decideWith the command that would decide what is undecided
 * @param notes what was left out or borrowed, and what to do next. They change no outcome
 */
@JsonPropertyOrder({"outcome", "base", "candidate"})
public record Judgement(
    String base,
    String candidate,
    boolean interleaved,
    List<Comparison> comparisons,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Breach> overBudget,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> budgetsInDoubt,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> faults,
    boolean candidateFails,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String decideWith,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Change> changes,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notes) {

  /** With nothing but verdicts. */
  public static Judgement of(
      String base, String candidate, boolean interleaved, List<Comparison> comparisons) {
    return new Judgement(
        base,
        candidate,
        interleaved,
        comparisons,
        List.of(),
        List.of(),
        List.of(),
        false,
        null,
        List.of(),
        List.of());
  }

  public Judgement with(@Nullable String command, List<Change> explained) {
    return new Judgement(
        base,
        candidate,
        interleaved,
        comparisons,
        overBudget,
        budgetsInDoubt,
        faults,
        candidateFails,
        command,
        explained,
        notes);
  }

  @JsonProperty
  public Outcome outcome() {
    return Gate.withBudgetsInDoubt(
        budgetsInDoubt,
        Gate.ofSides(comparisons, candidateFails || !overBudget.isEmpty() || !faults.isEmpty()));
  }

  @JsonProperty
  public boolean passed() {
    return outcome() == Outcome.PASS;
  }

  /** Whether the sides have no figure in common, nor one that should have been. */
  public boolean hasNothingToJudge() {
    return outcome() == Outcome.UNDECIDED
        && budgetsInDoubt.isEmpty()
        && comparisons.stream().noneMatch(Comparison::undecided);
  }
}
