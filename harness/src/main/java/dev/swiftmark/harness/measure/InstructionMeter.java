package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.targets.valgrind.Executed;
import dev.swiftmark.targets.valgrind.Valgrind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Counts the instructions of a Linux program with Valgrind. */
record InstructionMeter(Workbench workbench, ValgrindRuns valgrind, Plan plan)
    implements Meter.Exact {
  /** Valgrind takes a second or two for so much processor time. */
  private static final Duration QUICK = Duration.ofMillis(100);

  /** For a program that could take another course each time. Fewer runs would give no error. */
  private static final int FEWEST_RUNS = 3;

  private static final int RUNS_IF_QUICK = 4;

  /** What one run gave. */
  private record Count(Executed executed, Method method) {}

  @Override
  public List<Metric> metrics() {
    return List.of(Metric.INSTRUCTIONS);
  }

  @Override
  public boolean serves(Runner runner) {
    return runner.runsValgrind();
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return kind == Subject.Kind.PLAIN_PROGRAM;
  }

  @Override
  public void prepare(Cell cell) throws IOException {
    if (NotMeasured.isPossible(valgrind::valgrind))
      workbench.builds().start(cell, Variant.FOR_VALGRIND);
  }

  @Override
  public Readings measure(Subject subject) throws IOException {
    try {
      return count(subject);
    } catch (NotMeasured failure) {
      // What nobody asked for by name does not hold up the gate by its absence.
      if (plan.metricsNamed() || !failure.isBlocked()) throw failure;
      throw new NotMeasured(Status.UNSUPPORTED, failure.reason());
    }
  }

  private Readings count(Subject subject) throws IOException {
    Cell cell = subject.cell();
    valgrind.valgrind();
    Execution plain = workbench.firstRun(cell);
    Duration work = Duration.ofNanos(plain.cpu());
    boolean isQuick = work.compareTo(QUICK) <= 0;
    if (!isQuick && !plan.metricsNamed() && !plan.isThorough())
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "It runs for over %d ms, which Valgrind would make seconds. Ask with --metric instructions."
              .formatted(QUICK.toMillis()));
    List<Count> counts = new ArrayList<>(List.of(countOnce(cell, work)));
    Executed first = counts.get(0).executed();
    boolean canVary = !plain.alone() || first.canVary();
    int runs =
        canVary ? (isQuick ? RUNS_IF_QUICK : FEWEST_RUNS) : isQuick && first.opensFiles() ? 2 : 1;
    while (counts.size() < runs
        || (counts.size() < RUNS_IF_QUICK && isQuick && figureOf(counts).isSampled()))
      counts.add(countOnce(cell, work));
    return new Readings(
        Map.of(Metric.INSTRUCTIONS, readingOf(counts)), workbench.filesRead(cell, plain));
  }

  private Count countOnce(Cell cell, Duration work) throws IOException {
    return valgrind.run(
        cell,
        Variant.FOR_VALGRIND,
        Task.LIST,
        Valgrind.Mode.PROGRAM,
        work,
        run -> new Count(run.fromMainToExit(), ValgrindRuns.method("main to exit", run)));
  }

  private static List<Double> totals(List<Count> counts) {
    return counts.stream().map(count -> (double) count.executed().total()).toList();
  }

  private static Figure figureOf(List<Count> counts) {
    return Figure.counted(totals(counts));
  }

  private static Reading readingOf(List<Count> counts) {
    return new Reading(
        figureOf(counts), counts.get(0).method(), Reading.spreadOf(totals(counts)), Map.of());
  }
}
