package dev.swiftmark.harness.measure;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Phase;
import dev.swiftmark.targets.run.Report;
import java.util.List;
import java.util.Optional;

/**
 * What one process reported of a block that it timed, in nanoseconds or on a board in instructions.
 *
 * @param first its first call, unless that is the one that was measured
 * @param emptyLoop what one turn of the loop costs with no work in it
 */
record BlockRun(List<Batch> batches, Optional<Batch> first, double emptyLoop) {
  /**
   * Calls that were timed together.
   *
   * @param work what they took, without their pauses and without the reading of the clock
   */
  record Batch(long operations, long work) {
    private static Batch of(Report report) {
      return new Batch(report.number(0), report.number(1) - report.number(2));
    }
  }

  static BlockRun of(Execution execution) {
    Report empty =
        execution.all("empty").stream().findFirst().orElseThrow(() -> leftEarly(execution));
    return new BlockRun(
        execution.all("batch").stream().map(Batch::of).toList(),
        execution.all("first").stream().map(Batch::of).findFirst(),
        (double) empty.number(1) / (double) empty.number(0));
  }

  /** For a process that ended well, but too soon. */
  static NotMeasured leftEarly(Execution execution) {
    return new NotMeasured(
        Status.FAILED,
        "It ended before the block had been measured: "
            + Phase.thatThrew(execution.reports())
                .map(phase -> phase + " threw an error.")
                .orElse("the block exited, threw, or was not reached."));
  }

  /** Work that vanishes in the noise of its own pauses is given the cost of the empty loop. */
  double perOperation(Batch batch) {
    return batch.work() > 0 ? (double) batch.work() / (double) batch.operations() : emptyLoop;
  }

  long calls() {
    return batches.stream().mapToLong(Batch::operations).sum();
  }
}
