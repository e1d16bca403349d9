package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.board.BoardTarget;
import dev.swiftmark.targets.embedded.Guest;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Future;

/**
 * Reads instruction counts from a board. QEMU makes them the same on every run, so one is enough.
 */
record BoardMeter(Workbench workbench, Probe probe, Metric metric) implements Meter.Exact {
  private static final long BATCH = 1_000_000;

  /** A batch takes up to so many instructions to give a slow block a hundred calls. */
  private static final long BUDGET = 50_000_000;

  /** More than entering and leaving a batch takes, on any board and at any optimization level. */
  private static final long BATCH_OVERHEAD = 200;

  /** More than the allocator's and the runtime's own first steps take. */
  private static final long WARMING_UP = 1000;

  @Override
  public List<Metric> metrics() {
    return List.of(metric);
  }

  @Override
  public boolean serves(Runner runner) {
    return runner.countsInstructions() && !(metric == Metric.LAUNCH && runner.hasClock());
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return kind
        != (metric == Metric.LAUNCH ? Subject.Kind.BLOCK : Subject.Kind.PROGRAM_WITH_BLOCKS);
  }

  @Override
  public void prepare(Cell cell) {
    Future<?> unused = probe.start(cell);
  }

  @Override
  public Readings measure(Subject subject) throws IOException {
    Cell cell = subject.cell();
    probe.requireTrust(cell);
    if (subject.kind() == Subject.Kind.BLOCK) return Readings.of(metric, perOperation(subject));
    Guest.End end = Guest.End.of(workbench.firstRun(cell));
    boolean launch = metric == Metric.LAUNCH;
    Method method = workbench.method(launch ? "reset to main" : "main to exit", cell);
    return Readings.of(
        metric,
        Reading.exact(
            (double) (launch ? end.launch() : end.instructions()),
            method,
            Map.of(Result.Detail.INSTRUCTION_SET.key(), instructionSet(cell))));
  }

  private Reading perOperation(Subject subject) throws IOException {
    BlockRun run =
        BlockRun.of(
            workbench.runOnce(
                subject.cell(),
                variant(),
                Task.time(subject.runnable(), BATCH, 1, BUDGET),
                "while its instructions were counted"));
    BlockRun.Batch batch = run.batches().get(0);
    long operations = batch.operations();
    long whole = Math.round(run.perOperation(batch));
    // Where all that is left over is the batch's own entry and exit, each operation took the same.
    boolean uniform =
        operations > BATCH_OVERHEAD && Math.abs(batch.work() - whole * operations) < BATCH_OVERHEAD;
    double score = uniform ? (double) whole : run.perOperation(batch);
    Map<String, Object> details = BlockDetails.of(subject, score, List.of(run), WARMING_UP);
    details.put(Result.Detail.OPERATIONS.key(), operations);
    details.put(Result.Detail.INSTRUCTION_SET.key(), instructionSet(subject.cell()));
    String method = subject.has(Block.Trait.COLD) ? BlockTimer.FIRST_CALL : "one batch";
    return Reading.exact(score, workbench.method(method, subject.cell()), details);
  }

  private static String instructionSet(Cell cell) {
    return cell.target() instanceof BoardTarget target
        ? target.board().architecture().name().toLowerCase(Locale.ROOT)
        : cell.target().id();
  }
}
