package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs of the counted program. A fork is one run, and all count the same operations. */
final class CountSampling implements Sampling {
  private static final String OCCASION = "while it was counted";

  private final Workbench workbench;
  private final Subject subject;
  private final List<Execution> runs = new ArrayList<>();
  private long operations;

  /** With 0 operations, a block's first run chooses how many. */
  CountSampling(Workbench workbench, Subject subject, long operations) {
    this.workbench = workbench;
    this.subject = subject;
    this.operations = operations;
  }

  /** The first run shows how many operations a block can afford. */
  Execution takeFirst() throws IOException {
    take(workbench.trialOf(subject, OCCASION));
    operations = Counts.of(subject, runs.get(0)).operations();
    return runs.get(0);
  }

  void takeUpTo(int total) throws IOException {
    if (total > runs.size())
      take(new Sampler.Batch(0, total - runs.size(), false, false, OCCASION));
  }

  private void take(Sampler.Batch batch) throws IOException {
    Task task =
        subject.kind() == Subject.Kind.BLOCK
            ? Task.countInStages(subject.runnable(), operations)
            : Task.LIST;
    List<Execution> more = workbench.run(subject.cell(), Variant.COUNTED, task, batch);
    more.forEach(run -> Counts.of(subject, run));
    runs.addAll(more);
  }

  boolean vary() {
    return Counts.METRICS.stream()
        .filter(subject.cell()::wants)
        .anyMatch(metric -> Figure.counted(totals(metric)).isSampled());
  }

  @Override
  public int forksTaken() {
    return runs.size();
  }

  @Override
  public int forksAffordable() {
    return CountMeter.USUAL_RUNS;
  }

  @Override
  public void takeFork() throws IOException {
    if (runs.isEmpty()) takeFirst();
    else takeUpTo(runs.size() + 1);
  }

  @Override
  public List<List<Double>> samples(Metric metric) {
    return totals(metric).stream().map(List::of).toList();
  }

  @Override
  public Readings readings() throws IOException {
    requireBalance();
    Map<Metric, Reading> readings = new EnumMap<>(Metric.class);
    for (Metric metric : Counts.METRICS) {
      Figure figure = Figure.counted(totals(metric));
      readings.put(
          metric,
          new Reading(figure, method(metric), details(metric, figure), overFewer(metric, figure)));
    }
    return new Readings(readings, workbench.filesRead(subject, runs.get(0)));
  }

  /** Stored results may have a block's growth in live objects as its leaks, by the plain name. */
  private Method method(Metric metric) throws IOException {
    String counting = workbench.builds().counting(subject.cell()).current().countingMethod();
    if (subject.has(Block.Trait.COLD)) return Method.of(BlockTimer.FIRST_CALL + ", " + counting);
    return Method.of(
        metric == Metric.LEAKS && operations > 0
            ? "unreachable objects, by " + counting
            : counting);
  }

  /**
   * A counter that is wrong in a way that its probe did not foresee is wrong in every run. On
   * macOS, Objective-C retains objects unseen.
   */
  private void requireBalance() {
    if (subject.kind() == Subject.Kind.BLOCK
        || subject.cell().runner() == LocalRunner.MACOS
        || runs.stream().anyMatch(run -> Counts.of(run).imbalance().isEmpty())) return;
    throw NotMeasured.blocked(
        "The counter cannot be trusted with this program: "
            + Counts.of(runs.get(0)).imbalance().orElseThrow()
            + " Try another --toolchain or --target.");
  }

  private List<Double> totals(Metric metric) {
    return runs.stream().map(run -> Counts.of(run).of(metric)).toList();
  }

  private Map<String, Object> details(Metric metric, Figure figure) {
    Counts first = Counts.of(runs.get(0));
    Map<String, Object> details = new TreeMap<>();
    if (operations > 0) details.put(Result.Detail.OPERATIONS.key(), operations);
    if (metric == Metric.LEAKS)
      details.putAll(
          operations > 0
              ? Map.of("growth", (double) first.live() / (double) operations)
              : Map.of("live", first.live(), "references", first.references()));
    // A stale word can raise a doubt in one run that another run settles.
    double doubt =
        runs.stream().mapToDouble(run -> Counts.of(run).inDoubt(metric)).min().orElseThrow();
    if (doubt > 0) details.put(Result.Detail.IN_DOUBT.key(), doubt);
    if (figure.isSampled())
      details.putAll(
          Map.of(
              "noisy",
              true,
              "min",
              Collections.min(totals(metric)),
              "max",
              Collections.max(totals(metric))));
    return details;
  }

  /** A block whose operations are all alike needs none of these. */
  private Map<Long, List<Double>> overFewer(Metric metric, Figure figure) {
    // The heap is scanned only after the last operation, since a large one takes long.
    if (metric == Metric.LEAKS || metric == Metric.LEAKED_BYTES) return Map.of();
    Map<Long, List<Double>> stages = new TreeMap<>();
    for (Execution run : runs)
      for (Counts stage : Counts.stagesOf(run))
        stages
            .computeIfAbsent(stage.operations(), unused -> new ArrayList<>())
            .add(stage.of(metric));
    stages.replaceAll(
        (unused, values) -> Figure.counted(values).isSampled() ? values : values.subList(0, 1));
    return !figure.isSampled() && stages.values().stream().allMatch(List.of(figure.score())::equals)
        ? Map.of()
        : stages;
  }
}
