package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Method;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A figure, and how it was come by.
 *
 * @param overFewer as a {@link Result} has it
 */
record Reading(
    Figure figure, Method method, Map<String, ?> details, Map<Long, List<Double>> overFewer) {
  static Reading exact(double score, Method method, Map<String, ?> details) {
    return new Reading(Figure.exact(score), method, details, Map.of());
  }

  /** The details of a count that was taken once in each of these runs. */
  static Map<String, Object> spreadOf(List<Double> runs) {
    return Figure.counted(runs).isSampled()
        ? Map.of("noisy", true, "min", Collections.min(runs), "max", Collections.max(runs))
        : Map.of();
  }

  /** A block whose operations are all alike needs none of its counts over fewer of them. */
  static Map<Long, List<Double>> whereUnlike(Figure figure, Map<Long, List<Double>> overFewer) {
    Map<Long, List<Double>> stages = new TreeMap<>(overFewer);
    stages.replaceAll(
        (unused, values) -> Figure.counted(values).isSampled() ? values : values.subList(0, 1));
    return !figure.isSampled() && stages.values().stream().allMatch(List.of(figure.score())::equals)
        ? Map.of()
        : stages;
  }

  static Reading sampled(List<List<Double>> samples, Method method, Map<String, ?> details) {
    return new Reading(Figure.sampled(samples), method, details, Map.of());
  }
}
