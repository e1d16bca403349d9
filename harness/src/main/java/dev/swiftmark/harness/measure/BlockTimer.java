package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import dev.swiftmark.targets.run.Task;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Times one operation of a {@code benchmark} block. Nothing is subtracted. */
final class BlockTimer implements Meter.Timer {
  static final String LEFT_EARLY =
      "It ended before the block had been measured: the block exited, threw, or was not reached.";

  private static final Duration BATCH = Duration.ofMillis(4);
  private static final double NEAR_EMPTY = 2;

  @Override
  public List<Metric> metrics() {
    return List.of(Metric.TIME);
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return kind == Subject.Kind.BLOCK;
  }

  @Override
  public String method() {
    return "batches of at least " + BATCH.toMillis() + " ms";
  }

  @Override
  public Optional<Task> repeatingTask(Subject subject, boolean trial) {
    return Optional.of(
        Task.time(subject.index(), BATCH.toNanos(), trial ? 1 : RunSampling.BATCHES));
  }

  @Override
  public List<Double> read(Metric metric, Execution execution) {
    return batches(execution).stream().map(BlockTimer::perOperation).toList();
  }

  @Override
  public Map<String, Object> details(Cell cell, double score, List<Execution> executions) {
    return againstEmptyLoop(score, executions);
  }

  /** Each holds its operations and what they took. */
  static List<Report> batches(Execution execution) {
    execution.require("empty", LEFT_EARLY);
    return execution.all("batch");
  }

  static Map<String, Object> againstEmptyLoop(double score, List<Execution> executions) {
    List<Double> loops =
        executions.stream().map(each -> perOperation(each.all("empty").get(0))).toList();
    double empty = new BigDecimal(Forks.mean(loops), new MathContext(3)).doubleValue();
    return score < NEAR_EMPTY * empty
        ? Map.of("emptyLoop", empty, "nearEmptyLoop", true)
        : Map.of("emptyLoop", empty);
  }

  static double perOperation(Report batch) {
    return (double) batch.number(1) / (double) batch.number(0);
  }
}
