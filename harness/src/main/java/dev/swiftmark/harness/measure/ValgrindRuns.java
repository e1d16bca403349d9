package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.targets.valgrind.CountedBlock;
import dev.swiftmark.targets.valgrind.Valgrind;
import dev.swiftmark.targets.valgrind.ValgrindRun;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.apache.commons.io.function.IOFunction;

/** Runs programs under Valgrind, on the hosts of their runners. */
public final class ValgrindRuns {
  /** Callgrind slows a program some thirty times, and more where the machine is busy. */
  private static final int MOST_SLOWDOWN = 200;

  /** A block's time is not known, but the user's limit lets it run many times. */
  private static final int TIMEOUTS_FOR_A_BLOCK = 10;

  private static final Duration START_UP = Duration.ofSeconds(30);

  /** Without Valgrind, a block has at least as many calls in this time as are counted. */
  private static final Duration PLAIN_BATCH = Duration.ofMillis(100);

  private final Workbench workbench;
  private final Equipment equipment;
  private final Once<Boolean, Valgrind> found = new Once<>();
  private final Once<Boolean, String> version = new Once<>();

  ValgrindRuns(Workbench workbench, Equipment equipment) {
    this.workbench = workbench;
    this.equipment = equipment;
  }

  static NotMeasured tooSlow(String subject) {
    return new NotMeasured(
        Status.UNSUPPORTED,
        subject + " would take seconds under Valgrind, so ask for it with --metric instructions.");
  }

  /** Finds or fetches it, once. */
  Valgrind valgrind() throws IOException {
    try {
      return found.get(true, () -> Valgrind.require(equipment.prerequisites()));
    } catch (NotMeasured lacking) {
      throw NotMeasured.blocked(
          "Valgrind, which counts instructions, cannot be had. " + lacking.reason());
    }
  }

  String version() throws IOException {
    return version.get(true, () -> valgrind().version(workbench.host()));
  }

  public <T> T ofProgram(Cell cell, Valgrind.Mode mode, IOFunction<ValgrindRun, T> read)
      throws IOException {
    return run(cell, Task.LIST, mode, Duration.ZERO, workbench.timeoutOf(cell), read);
  }

  /**
   * Counts each block once. As many as can share a process do, each in a copy of it.
   *
   * @param patience how long a block's warm-up may take; zero for no limit
   * @param failed gets each block that has no count
   */
  <T> Map<Block, T> ofBlocks(
      Cell cell,
      List<Block> blocks,
      Valgrind.Mode mode,
      Duration patience,
      BiFunction<CountedBlock, ValgrindRun, T> read,
      BiConsumer<Block, NotMeasured> failed)
      throws IOException {
    Duration limit = workbench.timeoutOf(cell).multipliedBy(TIMEOUTS_FOR_A_BLOCK);
    Map<Block, T> counted = new HashMap<>();
    List<Block> left = new ArrayList<>(blocks);
    IOFunction<ValgrindRun, Boolean> take =
        run -> {
          int before = left.size();
          for (Block block : List.copyOf(left)) {
            Optional<CountedBlock> count = run.counted(block);
            if (count.isEmpty() && !run.gaveUp(block)) continue;
            left.remove(block);
            if (count.isEmpty()) failed.accept(block, tooSlow("The block"));
            else counted.put(block, read.apply(count.get(), run));
            // The later blocks may have found the files as this one left them.
            if (count.isPresent() && count.get().opensFiles()) break;
          }
          return left.size() < before;
        };
    for (boolean shares = true; shares && !left.isEmpty(); ) {
      Task task = Task.sharing(limit, left.stream().map(block -> Task.count(block, 0)).toList());
      try {
        shares = run(cell, task, mode, patience, limit.multipliedBy(left.size()), take);
      } catch (NotMeasured onlyAloneCanTell) {
        shares = false;
      }
    }
    for (Block block : List.copyOf(left)) {
      try {
        if (!run(cell, Task.count(block, 0), mode, patience, limit, take))
          throw NotMeasured.blocked("Under Valgrind, it ended before the block had been counted.");
      } catch (NotMeasured failure) {
        failed.accept(
            block, failure.isBlocked() ? ownFailure(cell, block).orElse(failure) : failure);
      }
    }
    return counted;
  }

  /** The program's first run calls no block, so Valgrind is blamed only if this one works. */
  private Optional<NotMeasured> ownFailure(Cell cell, Block block) throws IOException {
    Task task = Task.time(block, PLAIN_BATCH.toNanos(), 1, 0);
    try {
      BlockRun.of(workbench.runOnce(cell, Variant.PLAIN, task, "when it was tried"));
      return Optional.empty();
    } catch (NotMeasured own) {
      return Optional.of(own);
    }
  }

  /** For a profile of one block. */
  public CountedBlock withCalls(Subject subject) throws IOException {
    Block block = subject.runnable();
    NotMeasured hang =
        new BlockTrials(workbench, subject.cell()).hangsAmong(List.of(block)).get(block);
    if (hang != null) throw hang;
    List<NotMeasured> failures = new ArrayList<>();
    CountedBlock counted =
        ofBlocks(
                subject.cell(),
                List.of(block),
                Valgrind.Mode.BLOCK_WITH_CALLS,
                Duration.ZERO,
                (count, run) -> count,
                (same, failure) -> failures.add(failure))
            .get(block);
    if (counted == null) throw failures.get(0);
    return counted;
  }

  /**
   * Reads a run before its files are removed. The program is known to work, so a failure is
   * Valgrind's, and leaves the figure unsupported.
   *
   * @param time is allowed besides what the program's first run shows that it needs
   */
  private <T> T run(
      Cell cell,
      Task task,
      Valgrind.Mode mode,
      Duration patience,
      Duration time,
      IOFunction<ValgrindRun, T> read)
      throws IOException {
    Valgrind valgrind = valgrind();
    Host host = workbench.hostOf(cell);
    Duration limit = time.plus(START_UP).plusNanos(MOST_SLOWDOWN * workbench.firstRun(cell).cpu());
    try (Scratch scratch = new Scratch(equipment.home())) {
      Path output = NotMeasured.containing(() -> host.put(scratch.newFolder()));
      Execution execution =
          workbench
              .run(
                  cell,
                  Variant.FOR_VALGRIND,
                  task,
                  Sampler.Batch.once("under Valgrind"),
                  limit,
                  program -> valgrind.around(program, mode, patience, host, output))
              .get(0);
      Path files = NotMeasured.containing(() -> ((Host.ForBuilds) host).get(output));
      return read.apply(new ValgrindRun(execution.reports(), files));
    } catch (NotMeasured failure) {
      if (failure.status() == Status.UNSUPPORTED) throw failure;
      throw NotMeasured.blocked(
          "Valgrind cannot run it. " + Valgrind.withoutChatter(failure.reason()));
    }
  }
}
