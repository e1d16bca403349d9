package dev.swiftmark.harness.dashboard;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.dashboard.ChartPoint.Mark;
import dev.swiftmark.harness.series.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The history of one series, with the steps in its scores and in its ratios to the reference. */
record ChartLine(int series, List<ChartPoint> points, Search ofScores, Search ofRatios) {
  /**
   * What the search for steps found.
   *
   * @param unsearched how many figures were in stretches that it could not look at
   */
  record Search(List<StepChange> steps, int unsearched) {}

  /** The run is the first at the new level. */
  record StepChange(int run, double before, double after) {}

  static ChartLine of(int number, Series series, List<ChartPoint> points, Thresholds thresholds) {
    boolean sampled = points.stream().anyMatch(point -> point.error() != null);
    double latest =
        points.stream()
            .map(ChartPoint::score)
            .filter(Objects::nonNull)
            .reduce((earlier, later) -> later)
            .map(Number::doubleValue)
            .orElse(0.0);
    double threshold = thresholds.of(series, sampled).tolerance().shareOf(latest);
    StepDetector detector = new StepDetector(threshold, sampled);
    return new ChartLine(
        number,
        points,
        steps(points, ChartPoint::score, Mark.MACHINE, detector),
        steps(points, ChartPoint::ratio, Mark.REFERENCE, detector));
  }

  /** A change of yardstick or of method is no step, so each stretch between is searched alone. */
  private static Search steps(
      List<ChartPoint> points,
      Function<ChartPoint, @Nullable Number> figure,
      Mark yardstick,
      StepDetector detector) {
    List<List<ChartPoint>> stretches = new ArrayList<>();
    for (ChartPoint point : points) {
      if (stretches.isEmpty()
          || point.marks().contains(yardstick)
          || point.marks().contains(Mark.METHOD)) stretches.add(new ArrayList<>());
      if (figure.apply(point) != null) stretches.get(stretches.size() - 1).add(point);
    }
    List<StepChange> steps = new ArrayList<>();
    int unsearched = 0;
    for (List<ChartPoint> stretch : stretches) {
      double[] values =
          stretch.stream()
              .mapToDouble(point -> requireNonNull(figure.apply(point)).doubleValue())
              .toArray();
      if (!detector.canSearch(values)) unsearched += values.length;
      for (StepDetector.Shift found : detector.in(values))
        steps.add(new StepChange(stretch.get(found.index()).run(), found.before(), found.after()));
    }
    return new Search(steps, unsearched);
  }
}
