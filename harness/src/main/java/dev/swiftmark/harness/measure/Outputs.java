package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds out what each program prints, so that a comparison can say when two sides give different
 * answers. Output that varies by itself, as a time or a random number does, gets no hash.
 */
final class Outputs {
  private static final int MORE_RUNS = 4;
  private static final Duration QUICK = Duration.ofMillis(25);

  /** The sampler's hash of no output. */
  private static final long SILENT = 0;

  private final Workbench workbench;
  private final Map<Cell.Id, Long> steady = new ConcurrentHashMap<>();

  Outputs(Workbench workbench) {
    this.workbench = workbench;
  }

  /** Call it when all else is measured, so that a clock in the output has had time to move. */
  void takeOfARun(List<Cell> cells) throws IOException {
    Map<Cell, Integer> runs = new IdentityHashMap<>();
    for (Map.Entry<Cell, Execution> first : firstRuns(cells).entrySet())
      runs.put(first.getKey(), first.getValue().wall() < QUICK.toNanos() ? MORE_RUNS : 1);
    take(runs);
  }

  /** Sides that printed the same need no more runs, so those that did not can afford several. */
  void takeOfAComparison(List<Cell> cells) throws IOException {
    Map<Cell, Execution> firsts = firstRuns(cells);
    Map<Long, Long> surplus = new HashMap<>();
    firsts.forEach(
        (cell, run) ->
            surplus.merge(hashOf(run), cell.role() == Cell.Role.BASE ? 1L : -1L, Long::sum));
    Map<Cell, Integer> runs = new IdentityHashMap<>();
    firsts.forEach(
        (cell, run) -> runs.put(cell, surplus.getOrDefault(hashOf(run), 0L) == 0 ? 0 : MORE_RUNS));
    take(runs);
  }

  private Map<Cell, Execution> firstRuns(List<Cell> cells) throws IOException {
    Map<Cell, Execution> firsts = new IdentityHashMap<>();
    // What was taken up from a journal is not run again for this.
    for (Cell cell : cells)
      if (workbench.hasRun(cell))
        NotMeasured.isPossible(() -> firsts.put(cell, workbench.firstRun(cell)));
    firsts.values().removeIf(run -> run.all("output").isEmpty());
    return firsts;
  }

  private void take(Map<Cell, Integer> runs) throws IOException {
    List<Callable<Boolean>> checks = new ArrayList<>();
    runs.forEach((cell, more) -> checks.add(() -> NotMeasured.isPossible(() -> take(cell, more))));
    Threads.all(Threads.cores(), checks);
  }

  private void take(Cell cell, int more) throws IOException {
    long first = hashOf(workbench.firstRun(cell));
    if (more == 0
        || first == SILENT
        || cell.runner().isDeterministic()
        || workbench
            .runHashingOutput(
                cell, new Sampler.Batch(0, more, false, false, "while its output was checked"))
            .stream()
            .allMatch(run -> hashOf(run) == first)) steady.put(cell.id(), first);
  }

  private static long hashOf(Execution run) {
    return run.require("output", "The sampler's output was cut short.").number(0);
  }

  Result addTo(Result result, Cell cell) {
    Long hash = steady.get(cell.id());
    if (hash == null) return result;
    return result.withDetail(
        cell.runner().isDeterministic() ? Result.Detail.CONSOLE : Result.Detail.OUTPUT,
        "%08x".formatted(hash));
  }
}
