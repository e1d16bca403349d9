package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import java.util.List;

/** One meter's work on one subject. Its series is that of the meter's first metric. */
record Job<M extends Meter>(Subject subject, M meter) implements InSeries {
  @Override
  public Series series() {
    return subject.series(meter.metrics().get(0));
  }

  /** Those of the meter's that the cell asks for. */
  List<Metric> metrics() {
    return meter.metrics().stream().filter(subject.cell()::wants).toList();
  }

  Cell.Role role() {
    return subject.cell().role();
  }
}
