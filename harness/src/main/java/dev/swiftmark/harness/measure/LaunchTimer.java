package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import java.util.List;

/** Times the way from spawn to main, with a build that ends there. */
final class LaunchTimer implements Meter.Timer {
  @Override
  public List<Metric> metrics() {
    return List.of(Metric.LAUNCH);
  }

  @Override
  public Variant variant() {
    return Variant.LAUNCH;
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return kind != Subject.Kind.BLOCK;
  }

  @Override
  public String method() {
    return "warm; spawn to main";
  }

  @Override
  public List<Double> read(Metric metric, Execution execution) {
    return List.of(
        (double)
            (execution.require("main", "It ended before main began.").number(0)
                - execution.start()));
  }
}
