package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.valgrind.Valgrind;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;

/** Counts all the wanted blocks of one cell at once, since Valgrind is slow to start. */
final class BlockInstructions {
  private static final int FEWEST_FOR_A_CORE = 4;

  /** Valgrind's files are kept until its run ends, and the task has to fit a page. */
  private static final int MOST_IN_A_RUN = 32;

  private final Cell cell;
  private final BlockTrials trials;
  private final ValgrindRuns valgrind;
  private final Duration patience;

  // Both go by ID, since a block that the journal lists has the set-up time of an earlier run.
  private final Map<Long, List<InstructionCount>> counts = new ConcurrentHashMap<>();
  private final Map<Long, NotMeasured> failures = new ConcurrentHashMap<>();

  /** A block is given up once its warm-up has taken {@code patience}, unless that is zero. */
  BlockInstructions(
      Workbench workbench, Cell cell, List<Block> blocks, ValgrindRuns valgrind, Duration patience)
      throws IOException {
    this.cell = cell;
    this.trials = new BlockTrials(workbench, cell);
    this.valgrind = valgrind;
    this.patience = patience;
    int size =
        Math.min(
            MOST_IN_A_RUN, Math.max(FEWEST_FOR_A_CORE, (blocks.size() - 1) / Threads.cores() + 1));
    List<Callable<Boolean>> groups = new ArrayList<>();
    for (int start = 0; start < blocks.size(); start += size) {
      List<Block> group = blocks.subList(start, Math.min(blocks.size(), start + size));
      groups.add(() -> countEnough(group));
    }
    Threads.all(Threads.cores(), groups);
  }

  List<InstructionCount> of(Block block) {
    NotMeasured failure = failures.get(block.id());
    if (failure != null) throw failure;
    List<InstructionCount> runs = counts.get(block.id());
    if (runs == null)
      throw new NotMeasured(
          Status.FAILED,
          "Its program does not list it in every run. Give it a name that stays the same.");
    return runs;
  }

  private boolean countEnough(List<Block> group) throws IOException {
    trials.hangsAmong(group).forEach(this::fail);
    for (List<Block> left = group.stream().filter(block -> !hasFailed(block)).toList();
        !left.isEmpty();
        left = left.stream().filter(this::needsMore).toList()) {
      valgrind
          .ofBlocks(cell, left, Valgrind.Mode.BLOCK, patience, InstructionCount::of, this::fail)
          .forEach(
              (block, count) ->
                  counts.computeIfAbsent(block.id(), unused -> new ArrayList<>()).add(count));
    }
    return true;
  }

  private void fail(Block block, NotMeasured failure) {
    failures.put(block.id(), failure);
  }

  private boolean hasFailed(Block block) {
    return failures.containsKey(block.id());
  }

  private boolean needsMore(Block block) {
    if (hasFailed(block)) return false;
    List<InstructionCount> runs = of(block);
    return !InstructionCount.areEnough(runs, runs.get(0).operations() > 1);
  }
}
