package dev.swiftmark.targets.run;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.util.Set;

/**
 * The sampler's {@code exit} record, which ends each run. Times are in nanoseconds.
 *
 * @param signal the one that ended the program, or 0
 * @param start the monotonic clock just before the spawn
 * @param alone whether the program started no thread and no process
 * @param startTimeOfDay the time of day just before the spawn
 */
record Exit(
    Ending ending,
    int signal,
    int status,
    long start,
    long wall,
    long cpu,
    long pageFaults,
    long peakRss,
    boolean alone,
    long startTimeOfDay) {
  static final String KIND = "exit";

  /** The order is that of {@code enum ending} in sampler.c. */
  enum Ending {
    ENDED,
    TIMED_OUT,
    TOO_LARGE
  }

  static Exit of(Report report) {
    long ending = report.number(0);
    if (ending < 0 || ending >= Ending.values().length)
      throw new NotMeasured(
          Status.FAILED,
          "Its 'exit' report is garbled, as when a program writes to a descriptor that it did not"
              + " open.");
    return new Exit(
        Ending.values()[(int) ending],
        (int) report.number(1),
        (int) report.number(2),
        report.number(3),
        report.number(4),
        report.number(5),
        report.number(6),
        report.number(7),
        report.number(8) != 0,
        report.number(9));
  }

  boolean endedWith(Set<Integer> statuses) {
    return ending == Ending.ENDED && signal == 0 && statuses.contains(status);
  }
}
