package dev.swiftmark.targets.run;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.util.List;

/**
 * One successful run of a program. Times are in nanoseconds.
 *
 * @param starts the monotonic clock and the time of day, just before the spawn
 * @param alone whether it started no thread and no process
 */
public record Execution(
    List<Long> starts,
    long wall,
    long cpu,
    long pageFaults,
    long peakRss,
    boolean alone,
    List<Report> reports) {
  public List<Report> all(String kind) {
    return reports.stream().filter(report -> report.kind().equals(kind)).toList();
  }

  /**
   * Success needs the program's own word: without it, {@code silence} is the reason for failing.
   */
  public Report require(String kind, String silence) {
    return all(kind).stream()
        .findFirst()
        .orElseThrow(() -> new NotMeasured(Status.FAILED, silence));
  }
}
