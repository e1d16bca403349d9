package dev.swiftmark.harness.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/**
 * A whole comparison.
 *
 * @param base the side, as it was given
 * @param interleaved whether both sides were measured now, in turns
 */
public record Outcome(
    String base,
    String candidate,
    boolean interleaved,
    List<Comparison> comparisons,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Change> changes) {
  public boolean comparedAnything() {
    return comparisons.stream().anyMatch(each -> each.verdict().isCompared());
  }

  public boolean failsTheGate() {
    return comparisons.stream().anyMatch(Comparison::gates);
  }
}
