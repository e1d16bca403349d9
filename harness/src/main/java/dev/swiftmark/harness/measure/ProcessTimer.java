package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.run.Execution;
import java.util.List;

/** Measures a whole run of the untouched program. */
final class ProcessTimer implements Meter.Timer {
  @Override
  public List<Metric> metrics() {
    return List.of(Metric.WALL, Metric.CPU, Metric.PAGE_FAULTS, Metric.PEAK_RSS);
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return kind == Subject.Kind.PLAIN_PROGRAM;
  }

  @Override
  public String method(Subject subject) {
    return "warm; spawn to exit";
  }

  @Override
  public List<Double> read(Metric metric, Execution execution) {
    long value =
        switch (metric) {
          case WALL -> execution.wall();
          case CPU -> execution.cpu();
          case PAGE_FAULTS -> execution.pageFaults();
          default -> execution.peakRss();
        };
    return List.of((double) value);
  }
}
