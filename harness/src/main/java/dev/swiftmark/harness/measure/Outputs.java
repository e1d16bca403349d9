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
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IOFunction;

/**
 * Finds out what each program prints, so that a comparison can say when two sides give different
 * answers. Output that varies by itself, as a time or a random number does, gets no hash.
 */
final class Outputs {
  private static final int MORE_RUNS = 4;
  private static final Duration QUICK = Duration.ofMillis(25);

  /** The sampler's hash of no output. */
  private static final String SILENT = "00000000";

  private record First(Cell cell, String hash) {}

  private final Workbench workbench;
  private final Set<Cell.Id> steady = ConcurrentHashMap.newKeySet();

  Outputs(Workbench workbench) {
    this.workbench = workbench;
  }

  /** A result holds the hash of its program's first run, so that the journal keeps that too. */
  static Result withFirstHash(Result result, Cell cell, Workbench workbench) throws IOException {
    if (result.metric().isOfTheBuild() || !workbench.hasRun(cell)) return result;
    return hashOf(workbench.firstRun(cell))
        .map(hash -> result.withDetail(detailFor(cell), hash))
        .orElse(result);
  }

  /** Call it when all else is measured, so that a clock in the output has had time to move. */
  void confirmForARun(List<Recorder.Entry> entries) throws IOException {
    confirm(
        firstsAmong(entries),
        first -> {
          Cell cell = first.cell();
          boolean quick =
              workbench.hasRun(cell) && workbench.firstRun(cell).wall() < QUICK.toNanos();
          return quick ? MORE_RUNS : 1;
        });
  }

  /** Sides that printed the same need no more runs, so those that did not can afford several. */
  void confirmForAComparison(List<Recorder.Entry> entries) throws IOException {
    Collection<First> firsts = firstsAmong(entries);
    Map<String, Integer> surplus = new HashMap<>();
    for (First first : firsts)
      surplus.merge(first.hash(), first.cell().role() == Cell.Role.BASE ? 1 : -1, Integer::sum);
    confirm(firsts, first -> surplus.getOrDefault(first.hash(), 0) == 0 ? 0 : MORE_RUNS);
  }

  private static Collection<First> firstsAmong(List<Recorder.Entry> entries) {
    Map<Cell.Id, First> firsts = new HashMap<>();
    for (Recorder.Entry entry : entries) {
      Cell cell = entry.subject().cell();
      if (entry.result().details().get(detailFor(cell).key()) instanceof String hash)
        firsts.put(cell.id(), new First(cell, hash));
    }
    return firsts.values();
  }

  private void confirm(Collection<First> firsts, IOFunction<First, Integer> runs)
      throws IOException {
    List<Callable<Boolean>> checks = new ArrayList<>();
    for (First first : firsts)
      checks.add(() -> isSteady(first, runs.apply(first)) && steady.add(first.cell().id()));
    Threads.all(Threads.cores(), checks);
  }

  private boolean isSteady(First first, int runs) throws IOException {
    if (runs == 0 || first.hash().equals(SILENT) || first.cell().runner().isDeterministic())
      return true;
    Sampler.Batch batch = new Sampler.Batch(0, runs, false, false, "while its output was checked");
    try {
      return workbench.runHashingOutput(first.cell(), batch).stream()
          .map(Outputs::hashOf)
          .allMatch(Optional.of(first.hash())::equals);
    } catch (NotMeasured failsAtTimes) {
      return false;
    }
  }

  /** The result keeps its hash only if that was confirmed. */
  Result settle(Result result, Cell cell) {
    return steady.contains(cell.id()) ? result : result.withDetail(detailFor(cell), null);
  }

  private static Optional<String> hashOf(Execution run) {
    return run.all("output").stream().findFirst().map(hash -> "%08x".formatted(hash.number(0)));
  }

  private static Result.Detail detailFor(Cell cell) {
    return cell.runner().isDeterministic() ? Result.Detail.CONSOLE : Result.Detail.OUTPUT;
  }
}
