package dev.swiftmark.targets.valgrind;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What one run under Valgrind left. Every way to read it first checks a loop of known length.
 *
 * @param folder holds Valgrind's files, on this machine
 */
public record ValgrindRun(Execution execution, Path folder) {
  /** Such as "glibc 2.36". */
  public String cLibrary() {
    return start().text();
  }

  /** For {@link Valgrind.Mode#PROGRAM}. */
  public Executed fromMainToExit() throws IOException {
    Report before = execution.require("before-main", "It did not reach main under Valgrind.");
    Executed executed =
        Executed.in(file(start().number(0), "")).minus(Executed.in(file(before.number(0), "")));
    requireSpin(executed);
    return executed;
  }

  /** For {@link Valgrind.Mode#PROGRAM_WITH_CALLS}. */
  public CostFile callsFromMainToExit() throws IOException {
    CostFile calls = file(start().number(0), "");
    requireSpin(Executed.in(calls));
    return calls;
  }

  /**
   * One batch of a block's operations.
   *
   * @param operations of this batch and the earlier ones
   */
  public record Batch(long operations, CostFile costs) {}

  /** For the modes of a block. */
  public List<Batch> batches() throws IOException {
    List<Batch> batches = new ArrayList<>();
    for (Report batch : execution.all("counted-batch"))
      batches.add(new Batch(batch.number(0), file(batch.number(1), "." + batch.number(2))));
    if (!batches.isEmpty()) requireSpin(Executed.in(batches.get(0).costs()));
    return batches;
  }

  private Report start() {
    return execution.require("valgrind", "It did not reach main under Valgrind.");
  }

  private CostFile file(long process, String part) throws IOException {
    Path file = folder.resolve(process + part);
    if (!Files.exists(file))
      throw NotMeasured.blocked(
          "Valgrind left no count, as when a program replaces itself with another.");
    try {
      return CostFile.read(file);
    } catch (IOException unreadable) {
      throw NotMeasured.blocked("Valgrind's count cannot be read: " + unreadable.getMessage());
    }
  }

  private void requireSpin(Executed executed) {
    long expected = start().number(1);
    if (executed.spin() != expected)
      throw NotMeasured.blocked(
          "Valgrind failed its check: for a loop of %d instructions it gave %d. Try another Valgrind."
              .formatted(expected, executed.spin()));
  }
}
