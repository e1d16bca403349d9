package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.valgrind.Valgrind;
import dev.swiftmark.toolchains.base.Once;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Counts the instructions of a Linux program, or of one operation of a block, with Valgrind. */
final class InstructionMeter implements Meter.Exact {
  /** Valgrind takes a second or two for so much processor time. */
  private static final Duration QUICK = Duration.ofMillis(100);

  /** For a block's two operations of warm-up, under Valgrind. */
  private static final Duration PATIENCE = Duration.ofMillis(1500);

  private final Workbench workbench;
  private final ValgrindRuns valgrind;
  private final Plan plan;
  private final Once<List<Object>, BlockInstructions> blocks = new Once<>();

  InstructionMeter(Workbench workbench, ValgrindRuns valgrind, Plan plan) {
    this.workbench = workbench;
    this.valgrind = valgrind;
    this.plan = plan;
  }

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
    return kind != Subject.Kind.PROGRAM_WITH_BLOCKS;
  }

  @Override
  public void prepare(Cell cell) throws IOException {
    NotMeasured.isPossible(
        () -> {
          valgrind.valgrind();
          workbench.builds().start(cell, Variant.FOR_VALGRIND);
        });
  }

  @Override
  public Readings measure(Subject subject) throws IOException {
    Cell cell = subject.cell();
    try {
      valgrind.valgrind();
      Execution plain = workbench.firstRun(cell);
      boolean isQuick = plain.cpu() <= QUICK.toNanos();
      if (!isQuick && !mayBeSlow(subject) && !cell.benchmark().program().isASuite())
        throw ValgrindRuns.tooSlow("The program");
      if (subject.kind() == Subject.Kind.BLOCK) {
        Block block = subject.runnable();
        boolean mayBeSlow = mayBeSlow(subject);
        BlockInstructions counted =
            blocks.get(List.of(cell.id(), mayBeSlow), () -> countBlocks(cell, mayBeSlow));
        return reading(counted.of(block), Optional.empty());
      }
      List<InstructionCount> runs = new ArrayList<>();
      do runs.add(valgrind.ofProgram(cell, Valgrind.Mode.PROGRAM, InstructionCount::ofProgram));
      while (!InstructionCount.areEnough(runs, isQuick));
      return reading(runs, workbench.filesRead(cell, plain));
    } catch (NotMeasured failure) {
      // What nobody asked for by name does not hold up the gate by its absence.
      if (isAskedFor(subject) || !failure.isBlocked()) throw failure;
      throw new NotMeasured(Status.UNSUPPORTED, failure.reason());
    }
  }

  private boolean isAskedFor(Subject subject) {
    return plan.metricsNamed(subject.cell())
        || DeclaredMetrics.relyOnInstructions(subject.declared());
  }

  private boolean mayBeSlow(Subject subject) {
    return isAskedFor(subject) || plan.isThorough();
  }

  private BlockInstructions countBlocks(Cell cell, boolean mayBeSlow) throws IOException {
    List<Block> wanted =
        Subject.allOf(cell, Subject.blocksOf(cell, workbench)).stream()
            .filter(each -> each.kind() == Subject.Kind.BLOCK && plan.wants(each.name()))
            .filter(each -> !each.has(Block.Trait.NO_PARAMETERS))
            .filter(each -> each.wants(Metric.INSTRUCTIONS, plan))
            .filter(each -> !each.has(Block.Trait.NOT_FOR_THIS_PLATFORM))
            .filter(each -> mayBeSlow(each) == mayBeSlow)
            .map(Subject::runnable)
            .toList();
    return new BlockInstructions(
        workbench, cell, wanted, valgrind, mayBeSlow ? Duration.ZERO : PATIENCE);
  }

  private Readings reading(List<InstructionCount> runs, Optional<List<Path>> filesRead)
      throws IOException {
    return new Readings(
        Map.of(Metric.INSTRUCTIONS, InstructionCount.reading(runs, valgrind.version())), filesRead);
  }
}
