package dev.swiftmark.harness.results;

import dev.swiftmark.toolchains.base.Digest;
import java.util.List;
import java.util.Objects;

/**
 * What the feature probes showed in one lane. It is kept beside the runs.
 *
 * @param lane empty for runs without a label
 */
public record FeatureTable(String lane, List<FeatureSupport> features) {
  public FeatureTable {
    lane = Objects.requireNonNullElse(lane, "");
  }

  /** A label can be any text, and two must not share a file on any file system. */
  public String fileName() {
    if (lane.isEmpty()) return "features.json";
    return "features-"
        + (lane.matches("[a-z\\d_.-]{1,64}") ? lane : new Digest().add(lane).finish())
        + ".json";
  }

  public String toJson() {
    return Json.write(this, 2);
  }
}
