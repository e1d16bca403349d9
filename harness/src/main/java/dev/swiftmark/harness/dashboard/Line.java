package dev.swiftmark.harness.dashboard;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.dashboard.Point.Mark;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The history of one series, with the steps in its scores and in its ratios to the reference. */
record Line(int series, List<Point> points, List<Step> steps, List<Step> ratioSteps) {
  /** The run is the first at the new level. */
  record Step(int run, double before, double after) {}

  static Line of(int number, Track series, List<Point> points, Thresholds thresholds) {
    boolean sampled = points.stream().anyMatch(point -> point.error() != null);
    double threshold =
        thresholds
            .of(
                new Series(
                    series.benchmark(),
                    null,
                    Configuration.of(
                        series.toolchain(),
                        series.target(),
                        series.runner(),
                        series.optimization()),
                    Metric.named(series.metric())),
                sampled)
            .share();
    Steps finder = new Steps(threshold, sampled);
    return new Line(
        number,
        points,
        steps(points, Point::score, Mark.MACHINE, finder),
        steps(points, Point::ratio, Mark.REFERENCE, finder));
  }

  /** A change of yardstick or of method is no step, so each stretch between is searched alone. */
  private static List<Step> steps(
      List<Point> points, Function<Point, @Nullable Number> figure, Mark yardstick, Steps finder) {
    List<List<Point>> stretches = new ArrayList<>();
    for (Point point : points) {
      if (stretches.isEmpty()
          || point.marks().contains(yardstick)
          || point.marks().contains(Mark.METHOD)) stretches.add(new ArrayList<>());
      if (figure.apply(point) != null) stretches.get(stretches.size() - 1).add(point);
    }
    List<Step> steps = new ArrayList<>();
    for (List<Point> stretch : stretches) {
      double[] values =
          stretch.stream()
              .mapToDouble(point -> requireNonNull(figure.apply(point)).doubleValue())
              .toArray();
      for (Steps.Found found : finder.in(values))
        steps.add(new Step(stretch.get(found.index()).run(), found.before(), found.after()));
    }
    return steps;
  }
}
