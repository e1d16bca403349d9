package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.results.Result.Detail;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Reads one metric of a block from a build with usage.c: its system calls, its context switches, or
 * a value that a suite's benchmark reports itself.
 */
record UsageMeter(Workbench workbench, Metric metric) implements Meter.Exact {
  private static final int FEWEST_RUNS = 4;
  private static final int RUNS_IF_THEY_VARY = 8;

  /** With slow runs, more of them are not worth the narrower error. */
  private static final long SLOW_NANOSECONDS = 1_000_000_000;

  @Override
  public List<Metric> metrics() {
    return List.of(metric);
  }

  @Override
  public Variant variant() {
    return metric == Metric.SYSCALLS ? Variant.FOR_SYSCALLS : Variant.FOR_USAGE;
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return kind == Subject.Kind.BLOCK;
  }

  @Override
  public boolean serves(Runner runner) {
    return metric.canBeMeasuredOn(runner);
  }

  @Override
  public Readings measure(Subject subject) throws IOException {
    List<Execution> runs = new ArrayList<>(List.of(run(subject, 0)));
    long operations = Counts.of(subject, runs.get(0)).operations();
    while (runs.size() < FEWEST_RUNS) runs.add(run(subject, operations));
    if (Figure.counted(valuesOf(runs, subject)).isSampled()
        && runs.get(0).wall() < SLOW_NANOSECONDS)
      while (runs.size() < RUNS_IF_THEY_VARY) runs.add(run(subject, operations));
    List<Double> values = valuesOf(runs, subject);
    Figure figure = Figure.counted(values);
    Map<String, Object> details = new TreeMap<>(Reading.spreadOf(values));
    if (metric != Metric.CUSTOM) details.put(Detail.OPERATIONS.key(), operations);
    Reading reading =
        new Reading(
            figure, Method.of(method()), details, Reading.whereUnlike(figure, stagesOf(runs)));
    return new Readings(Map.of(metric, reading), Optional.empty());
  }

  private Execution run(Subject subject, long operations) throws IOException {
    Task task = Task.countInStages(subject.runnable(), operations);
    Execution run = workbench.runOnce(subject.cell(), variant(), task, "while it was counted");
    List<Report> refusals = run.all("unsupported");
    if (!refusals.isEmpty()) throw new NotMeasured(Status.UNSUPPORTED, refusals.get(0).text());
    return run;
  }

  private String method() {
    return switch (metric) {
      case SYSCALLS -> "seccomp";
      case CONTEXT_SWITCHES -> "voluntary switches";
      default -> "the mean of the reported values";
    };
  }

  private List<Double> valuesOf(List<Execution> runs, Subject subject) {
    return runs.stream()
        .map(
            run ->
                metric == Metric.CUSTOM
                    ? reported(run, subject)
                    : perOperation(Counts.of(subject, run)))
        .toList();
  }

  private Map<Long, List<Double>> stagesOf(List<Execution> runs) {
    Map<Long, List<Double>> stages = new TreeMap<>();
    if (metric == Metric.CUSTOM) return stages;
    for (Execution run : runs)
      for (Counts stage : Counts.stagesOf(run))
        stages
            .computeIfAbsent(stage.operations(), unused -> new ArrayList<>())
            .add(perOperation(stage));
    return stages;
  }

  private static double perOperation(Counts counts) {
    return (double) counts.report().number(1) / (double) counts.operations();
  }

  /** The record has the metric's place, the sum of its values, their number, and their divisor. */
  private static double reported(Execution run, Subject subject) {
    int place = DeclaredMetrics.placeOfCustom(subject.declared(), subject.runnable().parameter());
    Report values =
        run.all("custom").stream()
            .filter(report -> report.number(0) == place)
            .findFirst()
            .orElseThrow(
                () ->
                    new NotMeasured(
                        Status.UNSUPPORTED,
                        "The benchmark lists this metric, and gives `measurement` no value of"
                            + " it."));
    if (values.number(1) < 0)
      throw new NotMeasured(Status.FAILED, "Its values are negative, which no figure can be.");
    return (double) values.number(1) / (double) values.number(2) / (double) values.number(3);
  }
}
