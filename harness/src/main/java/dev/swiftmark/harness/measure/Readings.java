package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.series.Metric;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one meter found for one subject.
 *
 * @param filesRead what the program read meanwhile, on this machine; empty where that is unknown
 */
record Readings(Map<Metric, Reading> byMetric, Optional<List<Path>> filesRead) {
  /** For a figure that no file can change but the program's own. */
  static Readings of(Metric metric, Reading reading) {
    return new Readings(Map.of(metric, reading), Optional.of(List.of()));
  }
}
