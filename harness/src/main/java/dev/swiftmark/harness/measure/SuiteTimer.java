package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Result.Detail;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/**
 * Times a benchmark of a package-benchmark suite, which also reports its processor time and the
 * lengths of single calls; blocks-suite.h has the records.
 */
record SuiteTimer(BlockTimer blocks) implements Meter.Timer {
  private static final List<Integer> PERCENTILES = List.of(0, 25, 50, 75, 90, 99, 100);

  /** A Wasm runtime has no clock for the processor's time. */
  static boolean times(Cell cell) {
    return cell.benchmark().program().isASuite() && cell.runner().runsNativeCode();
  }

  @Override
  public List<Metric> metrics() {
    return List.of(Metric.TIME, Metric.CPU);
  }

  @Override
  public boolean serves(Cell cell) {
    return times(cell);
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return blocks.appliesTo(kind);
  }

  @Override
  public String method(Subject subject) {
    return blocks.method(subject);
  }

  @Override
  public Optional<Task> repeatingTask(Subject subject, boolean trial) {
    return blocks.repeatingTask(subject, trial);
  }

  @Override
  public List<Double> read(Metric metric, Execution execution) {
    List<Double> times = blocks.read(Metric.TIME, execution);
    if (metric == Metric.TIME) return times;
    List<BlockRun.Batch> batches = BlockRun.of(execution).batches();
    List<Report> reports = execution.all("cpu");
    if (reports.size() != batches.size()) throw BlockRun.leftEarly(execution);
    List<Double> values = new ArrayList<>();
    for (int i = 0; i < batches.size(); i++) {
      long cpu = reports.get(i).number(0);
      // A stretch that is too short for the processor's clock is too short to sleep in.
      values.add(cpu > 0 ? (double) cpu / (double) batches.get(i).operations() : times.get(i));
    }
    return values;
  }

  @Override
  public OptionalDouble pace(Execution execution) {
    return blocks.pace(execution);
  }

  @Override
  public Map<String, Object> details(
      Subject subject, Metric metric, double score, List<Execution> executions) throws IOException {
    return metric == Metric.TIME ? blocks.details(subject, metric, score, executions) : Map.of();
  }

  /** What the time of a suite's benchmark has besides a block's. */
  static Map<String, Object> distribution(double score, List<Execution> executions) {
    Map<String, Object> details = new TreeMap<>();
    details.put(Detail.PER_SECOND.key(), BlockDetails.brief(1e9 / score));
    List<Double> calls = new ArrayList<>();
    for (Execution execution : executions)
      for (Report report : execution.all("calls"))
        for (long length : report.numbers().stream().skip(1).toList())
          calls.add((double) length / (double) report.number(0));
    Map<String, Double> percentiles = percentilesOf(calls);
    if (!percentiles.isEmpty()) {
      details.put(Detail.PERCENTILES.key(), percentiles);
      details.put(Detail.SINGLE_CALLS.key(), calls.size());
    }
    return details;
  }

  /**
   * Goes by the nearest rank. A percentile is left out where there are too few calls for one to lie
   * above it, and all are where some call vanished in the reading of the clock.
   */
  static Map<String, Double> percentilesOf(List<Double> calls) {
    List<Double> sorted = calls.stream().sorted().toList();
    Map<String, Double> percentiles = new LinkedHashMap<>();
    if (sorted.isEmpty() || sorted.get(0) <= 0) return percentiles;
    for (int percent : PERCENTILES) {
      int rank = Math.max(1, (percent * sorted.size() + 99) / 100);
      if (percent == 100 || rank < sorted.size())
        percentiles.put("p" + percent, BlockDetails.brief(sorted.get(rank - 1)));
    }
    return percentiles;
  }
}
