package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Copy;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Calls blocks for a moment in the untouched program, to find those that hang. Under Valgrind a
 * hang looks like a slow block, and would be waited for many times as long as the user allows.
 */
record BlockTrials(Workbench workbench, Cell cell) {
  private static final Duration BATCH = Duration.ofNanos(200_000);

  /** A block that needs longer than this gets a process of its own, and the user's whole limit. */
  private static final Duration QUICK = Duration.ofMillis(200);

  private static final String OCCASION = "when it was tried";

  /** The timeout of each block that hangs. */
  Map<Block, NotMeasured> hangsAmong(List<Block> blocks) throws IOException {
    Map<Long, Copy> copies = blocks.size() > 1 ? inOneProcess(blocks) : Map.of();
    Map<Block, NotMeasured> hangs = new HashMap<>();
    for (Block block : blocks) {
      Copy copy = copies.get(block.id());
      if (copy != null && copy.execution().isPresent()) continue;
      try {
        workbench.runOnce(cell, Variant.PLAIN, taskFor(block), OCCASION);
      } catch (NotMeasured failure) {
        if (failure.status() == Status.TIMEOUT) hangs.put(block, failure);
      }
    }
    return hangs;
  }

  private Map<Long, Copy> inOneProcess(List<Block> blocks) throws IOException {
    Task task = Task.sharing(QUICK, blocks.stream().map(BlockTrials::taskFor).toList());
    Duration limit = workbench.timeoutOf(cell).plus(QUICK.multipliedBy(blocks.size()));
    Sampler.Batch once = Sampler.Batch.once(OCCASION);
    try {
      return Copy.allIn(
          workbench.run(cell, Variant.PLAIN, task, once, limit, start -> start).get(0));
    } catch (NotMeasured onlyAloneCanTell) {
      return Map.of();
    }
  }

  private static Task taskFor(Block block) {
    return Task.time(block, BATCH.toNanos(), 1, 0);
  }
}
