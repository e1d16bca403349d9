package dev.swiftmark.harness.baseline;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A figure, with as much of its result as a verdict rests on.
 *
 * @param runs the one value of an exact figure, or each run's of a count that varies a little
 * @param operations how many of a block's were counted; 0 for a program
 * @param overFewer the same figure over the block's first operations, where those differ
 * @param padding the bytes of a size that hold nothing
 * @param inDoubt how much more may have leaked
 */
record Recorded(
    List<Double> runs,
    long operations,
    Map<Long, List<Double>> overFewer,
    long padding,
    double inDoubt) {
  /** A block that is not slow is counted over so many, and the file then leaves the number out. */
  static final long USUAL_OPERATIONS = 1000;

  /** A count whose runs lie further apart than this share would leave the check undecided. */
  private static final double WIDEST_SPREAD = 0.01;

  Recorded {
    runs = List.copyOf(runs);
    overFewer = new TreeMap<>(overFewer);
  }

  static Recorded of(Result result) {
    Map<Long, List<Double>> overFewer = new TreeMap<>(result.overFewer());
    overFewer.replaceAll((operations, runs) -> onceIfAlike(runs));
    return new Recorded(
        onceIfAlike(Arrays.stream(result.figure().values()).boxed().toList()),
        result.detail(Result.Detail.OPERATIONS).orElse(0),
        overFewer,
        result.detail(Result.Detail.PADDING).orElse(0),
        result.inDoubt());
  }

  private static List<Double> onceIfAlike(List<Double> runs) {
    return runs.stream().distinct().count() == 1
        ? List.of(runs.get(0))
        : runs.stream().sorted().toList();
  }

  boolean varies() {
    return runs.size() > 1;
  }

  boolean isSteady() {
    return Collections.max(runs) - Collections.min(runs) <= WIDEST_SPREAD * Collections.max(runs);
  }

  /** Whether it is the same, or both vary and their means are no further apart than its runs. */
  boolean isLike(Recorded other) {
    if (!varies() || !other.varies()) return equals(other);
    double spread = Collections.max(runs) - Collections.min(runs);
    return inDoubt == other.inDoubt
        && Math.abs(Figure.counted(runs).score() - Figure.counted(other.runs).score()) <= spread;
  }

  Result as(Series series, Unit unit, String method) {
    Map<String, Object> details = new HashMap<>();
    if (operations > 0) details.put(Result.Detail.OPERATIONS.key(), operations);
    if (series.metric().kind() == Metric.Kind.SIZE)
      details.put(Result.Detail.PADDING.key(), padding);
    if (inDoubt > 0) details.put(Result.Detail.IN_DOUBT.key(), inDoubt);
    return Result.of(series, unit, Figure.counted(runs), "", Method.of(method), details)
        .with(null, overFewer);
  }
}
