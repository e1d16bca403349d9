package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;

/** Counts ARC operations and allocations. A count is exact only if it comes out the same again. */
record CountMeter(Workbench workbench, Probe probe) implements Meter.Exact {
  private static final int RUNS_WHEN_EXACT = 2;
  private static final int RUNS_WHEN_NOISY = 5;

  @Override
  public List<Metric> metrics() {
    return Counts.METRICS;
  }

  @Override
  public Variant variant() {
    return Variant.COUNTED;
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return kind != Subject.Kind.PROGRAM_WITH_BLOCKS;
  }

  @Override
  public void prepare(Cell cell) {
    Future<?> unused = probe.start(cell);
  }

  @Override
  public Map<Metric, Reading> measure(Subject subject) throws IOException {
    Cell cell = subject.cell();
    probe.requireTrust(cell);
    List<Counts> runs = new ArrayList<>(List.of(count(subject, 0)));
    while (runs.size() < runsNeeded(cell, runs)) runs.add(count(subject, runs.get(0).operations()));
    Map<Metric, Reading> readings = new EnumMap<>(Metric.class);
    for (Metric metric : metrics())
      readings.put(metric, reading(metric, runs, workbench.recipe(cell).countingMethod()));
    return readings;
  }

  private int runsNeeded(Cell cell, List<Counts> runs) throws IOException {
    // A board has no threads, no input and no clock but its own instructions.
    if (cell.target().isBoard()) return 1;
    // Two runs of a program with threads agree too often by luck. A runtime's own threads do not
    // matter.
    boolean threaded = runs.get(0).threaded() && workbench.launcher(cell).engine().isEmpty();
    return !threaded && metrics().stream().allMatch(metric -> agree(runs, metric))
        ? RUNS_WHEN_EXACT
        : RUNS_WHEN_NOISY;
  }

  Counts count(Subject subject, long operations) throws IOException {
    Counts counts =
        Counts.of(
            workbench.runOnce(
                subject.cell(),
                variant(),
                subject.countingTask(operations),
                "while it was counted"));
    // Those would be the totals at exit.
    if (subject.kind() == Subject.Kind.BLOCK && counts.operations() == 0)
      throw new NotMeasured(Status.FAILED, BlockTimer.LEFT_EARLY);
    return counts;
  }

  private static boolean agree(List<Counts> runs, Metric metric) {
    return runs.stream().allMatch(run -> run.of(metric) == runs.get(0).of(metric));
  }

  private static Reading reading(Metric metric, List<Counts> runs, String method) {
    Counts first = runs.get(0);
    Map<String, Object> details = new TreeMap<>();
    if (first.operations() > 0) details.put("operations", first.operations());
    else if (metric == Metric.LEAKS)
      details.putAll(Map.of("live", first.live(), "references", first.references()));
    if (agree(runs, metric)) return Reading.exact(first.of(metric), method, details);
    DoubleSummaryStatistics spread =
        runs.stream().mapToDouble(run -> run.of(metric)).summaryStatistics();
    details.putAll(Map.of("noisy", true, "min", spread.getMin(), "max", spread.getMax()));
    return Reading.sampled(
        runs.stream().map(run -> List.of(run.of(metric))).toList(), method, details);
  }
}
