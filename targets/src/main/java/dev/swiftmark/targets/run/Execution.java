package dev.swiftmark.targets.run;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One successful run of a program. Times are in nanoseconds.
 *
 * @param starts the monotonic clock and the time of day, just before the spawn
 * @param alone whether it started no thread and no process
 * @param filesRead the files and folders that it, its threads and its children opened to read or
 *     executed, by their real paths on its host, and the names of those that it asked about or
 *     failed to open. They are sorted, and without /proc, /sys, /dev and the file that the sampler
 *     started. It is known only after {@link Sampler.Batch#watchingFiles}, on a Linux that allows
 *     the watch, and for up to 10,000 paths of 1 MiB in all. It is never partial.
 */
public record Execution(
    List<Long> starts,
    long wall,
    long cpu,
    long pageFaults,
    long peakRss,
    boolean alone,
    List<Report> reports,
    Optional<List<Path>> filesRead) {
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
