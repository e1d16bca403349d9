package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Times one operation of a {@code benchmark} block. The loop's own cost is not subtracted. */
record BlockTimer(Workbench workbench) implements Meter.Timer {
  static final String FIRST_CALL = "the first call";

  private static final Duration BATCH = Duration.ofMillis(4);

  /** A fork takes up to this long to give a slow block a hundred calls. */
  private static final Duration BUDGET = Duration.ofSeconds(1);

  /**
   * The first use of a String or a collection binds symbols, makes metadata and faults in pages of
   * the runtime, which takes up to about 100 µs.
   */
  private static final Duration WARMING_UP = Duration.ofNanos(150_000);

  /** A copy of a shared set-up also faults on its first write to each page. */
  private static final Duration WARMING_UP_A_COPY = Duration.ofNanos(250_000);

  /** A first call may start Dispatch's threads, or have a Wasm runtime compile its code. */
  private static final Duration STARTING_UP = Duration.ofMillis(2);

  @Override
  public List<Metric> metrics() {
    return List.of(Metric.TIME);
  }

  @Override
  public boolean serves(Cell cell) {
    return serves(cell.runner()) && !SuiteTimer.times(cell);
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return kind == Subject.Kind.BLOCK;
  }

  @Override
  public String method(Subject subject) {
    String calls =
        subject.has(Block.Trait.COLD)
            ? FIRST_CALL
            : "batches of at least " + BATCH.toMillis() + " ms";
    if (subject.has(Block.Trait.WARMS_ITSELF) && !subject.has(Block.Trait.COLD))
      calls += ", as far as maxIterations allows";
    return calls + ", less other processes' turns";
  }

  @Override
  public Optional<Task> repeatingTask(Subject subject, boolean trial) {
    return Optional.of(
        trial
            ? Task.time(subject.runnable(), BATCH.toNanos(), 1, 0)
            : Task.time(
                subject.runnable(), BATCH.toNanos(), RunSampling.BATCHES, BUDGET.toNanos()));
  }

  @Override
  public List<Double> read(Metric metric, Execution execution) {
    BlockRun run = BlockRun.of(execution);
    return run.batches().stream().map(run::perOperation).toList();
  }

  @Override
  public double scale(Subject subject) {
    return (double) subject.runnable().legacyFactor();
  }

  @Override
  public OptionalDouble pace(Execution execution) {
    return BlockRun.of(execution).pace();
  }

  @Override
  public Map<String, Object> details(
      Subject subject, Metric metric, double score, List<Execution> executions) throws IOException {
    boolean isSimple =
        workbench.launcher(subject.cell()).engine().isEmpty()
            && executions.stream().allMatch(Execution::alone);
    Duration warmingUp = subject.sharesSetUp() ? WARMING_UP_A_COPY : WARMING_UP;
    Map<String, Object> details =
        BlockDetails.of(
            subject,
            score,
            executions.stream().map(BlockRun::of).toList(),
            (double) (isSimple ? warmingUp : STARTING_UP).toNanos());
    if (subject.has(Block.Trait.WARMS_ITSELF))
      details.putAll(SuiteTimer.distribution(score, executions));
    return details;
  }
}
