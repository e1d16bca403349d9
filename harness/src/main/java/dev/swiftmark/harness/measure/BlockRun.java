package dev.swiftmark.harness.measure;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Phase;
import dev.swiftmark.targets.run.Report;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What one process reported of a block that it timed, in nanoseconds or on a board in instructions.
 *
 * @param first its first call, unless that is the one that was measured
 * @param emptyLoop what one turn of the loop costs with no work in it
 * @param pace the nanoseconds of fixed work beside its batches. It is empty where the block sleeps
 *     or has threads, either of which can change the machine's speed
 */
public record BlockRun(
    List<Batch> batches, Optional<Batch> first, double emptyLoop, OptionalDouble pace) {
  /** What blocks-machine.h adds to a batch's record, on Linux. */
  private record Surroundings(long waited, long preemptions, long sleeps, long pace) {
    /** A scheduler gives longer turns than this, so a block with shorter ones gives way itself. */
    private static final long SHORTEST_TURN_NANOSECONDS = 250_000;

    /** Even the shortest batch can meet the end of a turn, and then the sampler. */
    private static final long CHANCE_PREEMPTIONS = 2;

    static Optional<Surroundings> of(Report batch, Execution execution) {
      return batch.numbers().size() > 3 && execution.alone()
          ? Optional.of(
              new Surroundings(batch.number(3), batch.number(4), batch.number(5), batch.number(6)))
          : Optional.empty();
    }

    /** A block that sleeps or gives way may be waiting for work that it asked for. */
    long lostToOthers(long elapsed) {
      long turns = CHANCE_PREEMPTIONS + (elapsed - waited) / SHORTEST_TURN_NANOSECONDS;
      return sleeps == 0 && preemptions <= turns ? waited : 0;
    }
  }

  /**
   * Calls that were timed together.
   *
   * @param work what they took, without their pauses, the reading of the clock, and the wait
   * @param waited how long other processes kept them from the CPU
   */
  public record Batch(long operations, long work, long waited) {
    private static Batch of(Report report, Execution execution) {
      long elapsed = report.number(1) - report.number(2);
      long waited =
          Surroundings.of(report, execution).map(its -> its.lostToOthers(elapsed)).orElse(0L);
      return new Batch(report.number(0), elapsed - waited, waited);
    }
  }

  public static BlockRun of(Execution execution) {
    Report empty =
        execution.all("empty").stream().findFirst().orElseThrow(() -> leftEarly(execution));
    return new BlockRun(
        execution.all("batch").stream().map(report -> Batch.of(report, execution)).toList(),
        execution.all("first").stream().map(report -> Batch.of(report, execution)).findFirst(),
        (double) empty.number(1) / (double) empty.number(0),
        paceOf(execution));
  }

  private static OptionalDouble paceOf(Execution execution) {
    List<Surroundings> all =
        execution.all("batch").stream()
            .flatMap(batch -> Surroundings.of(batch, execution).stream())
            .toList();
    return all.stream().anyMatch(each -> each.sleeps() > 0)
        ? OptionalDouble.empty()
        : all.stream().mapToLong(Surroundings::pace).average();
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

  public long calls() {
    return batches.stream().mapToLong(Batch::operations).sum();
  }
}
