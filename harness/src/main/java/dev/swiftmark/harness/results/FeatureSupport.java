package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the probe of one language feature showed on one target.
 *
 * @param reason why it got no further; null if it ran
 */
@JsonPropertyOrder({"feature", "target", "toolchain", "runner", "supported", "outcome", "reason"})
public record FeatureSupport(
    String feature,
    String target,
    String toolchain,
    String runner,
    Reach outcome,
    @Nullable String reason) {
  public enum Reach {
    /** The toolchain builds nothing for the target. */
    NOT_TRIED,
    DOES_NOT_BUILD,
    /** Nothing here can run it. */
    BUILDS,
    FAILS_TO_RUN,
    RUNS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  @JsonProperty
  public boolean supported() {
    return outcome == Reach.RUNS || outcome == Reach.BUILDS;
  }
}
