package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Times the way from spawn to main, with a build that ends there. */
final class LaunchTimer implements Meter.Timer {
  private final Workbench workbench;
  private final Map<Cell.Id, Double> emptyLaunches = new HashMap<>();

  LaunchTimer(Workbench workbench) {
    this.workbench = workbench;
  }

  @Override
  public void prepare(Cell cell) throws IOException {
    if (workbench.launcher(cell).engine().isPresent())
      workbench.builds().start(cell.emptied(), variant());
  }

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
  public String method(Subject subject) {
    return "warm; spawn to main";
  }

  @Override
  public List<Double> read(Metric metric, Execution execution) {
    long main = execution.require("main", "It ended before main began.").number(0);
    // The two clocks are decades apart, so it is plain which one was read. WasmKit 0.1 swaps them.
    for (long start : execution.starts()) {
      if (main > start && main - start <= execution.wall()) return List.of((double) (main - start));
    }
    throw new NotMeasured(
        Status.FAILED,
        "The time of day jumped during a launch, or the runner's clock is not this machine's. Try"
            + " again.");
  }

  /** How much of the figure is the runtime's own start. */
  @Override
  public Map<String, Object> details(
      Subject subject, Metric metric, double score, List<Execution> executions) throws IOException {
    Cell cell = subject.cell();
    if (workbench.launcher(cell).engine().isEmpty()) return Map.of();
    Cell empty = cell.emptied();
    Cell.Id key = empty.id();
    if (!emptyLaunches.containsKey(key)) {
      Sampler.Batch batch =
          new Sampler.Batch(1, 5, executions.get(0).alone(), false, "with an empty module");
      List<Execution> runs = workbench.run(empty, variant(), Task.LIST, batch);
      emptyLaunches.put(
          key,
          Math.rint(
              Forks.mean(
                  runs.stream().flatMap(run -> read(Metric.LAUNCH, run).stream()).toList())));
    }
    return Map.of("emptyModule", emptyLaunches.get(key));
  }
}
