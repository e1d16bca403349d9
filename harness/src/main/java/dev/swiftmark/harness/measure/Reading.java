package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.results.Forks;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.util.Statistics;

/** A figure, and how it was come by. */
record Reading(
    double score,
    @Nullable Double error,
    List<List<Double>> samples,
    String method,
    Map<String, ?> details) {
  static Reading exact(double score, String method, Map<String, ?> details) {
    return new Reading(score, null, List.of(), method, details);
  }

  static Reading sampled(List<List<Double>> samples, String method, Map<String, ?> details) {
    Statistics statistics = Forks.statistics(samples);
    return new Reading(
        statistics.getMean(),
        statistics.getMeanErrorAt(Forks.CONFIDENCE),
        samples,
        method,
        details);
  }
}
