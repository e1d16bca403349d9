package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.valgrind.CountedBlock;
import dev.swiftmark.targets.valgrind.Executed;
import dev.swiftmark.targets.valgrind.ValgrindRun;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What one run under Valgrind gave for a program or a block.
 *
 * @param byOperations the instructions of each, over the first so many. A program has one, under 0.
 * @param canVary whether it did something that can make another run take another course
 */
record InstructionCount(
    NavigableMap<Long, Double> byOperations, boolean canVary, boolean opensFiles, String method) {
  /** With fewer, a count that varies would have no error. */
  private static final int FEWEST_RUNS = 3;

  private static final int RUNS_IF_QUICK = 4;

  static InstructionCount ofProgram(ValgrindRun run) throws IOException {
    Executed executed = run.fromMainToExit();
    return new InstructionCount(
        new TreeMap<>(Map.of(0L, (double) executed.total())),
        executed.canVary(),
        executed.opensFiles(),
        method("main to exit", run));
  }

  static InstructionCount of(CountedBlock block, ValgrindRun run) {
    NavigableMap<Long, Double> stages = new TreeMap<>();
    for (CountedBlock.Batch batch : block.batches())
      stages.put(
          batch.operations(),
          (double) block.inFirst(batch.operations()).total() / (double) batch.operations());
    return new InstructionCount(
        stages, block.canVary(), block.opensFiles(), method("one operation", run));
  }

  /** The C library's own instructions are in the count, so its version is part of the name. */
  private static String method(String stretch, ValgrindRun run) {
    return "Valgrind, %s, %s, %s".formatted(stretch, Hardware.ARCHITECTURE, run.cLibrary());
  }

  /** Valgrind is slow, so a run is repeated only where there is a way for the next to differ. */
  static boolean areEnough(List<InstructionCount> runs, boolean isQuick) {
    InstructionCount first = runs.get(0);
    boolean differ = runs.stream().anyMatch(run -> !run.byOperations.equals(first.byOperations));
    if (first.canVary || differ) return runs.size() >= (isQuick ? RUNS_IF_QUICK : FEWEST_RUNS);
    return runs.size() >= (first.opensFiles && isQuick ? 2 : 1);
  }

  long operations() {
    return byOperations.lastKey();
  }

  /** The runs are read at the most operations that all of them reached. */
  static Reading reading(List<InstructionCount> runs, String valgrindsVersion) {
    long operations = runs.stream().mapToLong(InstructionCount::operations).min().orElseThrow();
    List<Double> totals = over(operations, runs);
    Figure figure = Figure.counted(totals);
    Map<String, Object> details = new TreeMap<>(Reading.spreadOf(totals));
    details.put(Result.Detail.INSTRUCTION_SET.key(), Hardware.ARCHITECTURE);
    if (operations > 0) details.put(Result.Detail.OPERATIONS.key(), operations);
    Map<Long, List<Double>> overFewer = new TreeMap<>();
    for (long fewer : runs.get(0).byOperations.headMap(operations).keySet())
      overFewer.put(fewer, over(fewer, runs));
    return new Reading(
        figure,
        new Method(runs.get(0).method, valgrindsVersion),
        details,
        Reading.whereUnlike(figure, overFewer));
  }

  private static List<Double> over(long operations, List<InstructionCount> runs) {
    return runs.stream().map(run -> run.byOperations.floorEntry(operations).getValue()).toList();
  }
}
