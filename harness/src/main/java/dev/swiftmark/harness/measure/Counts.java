package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import java.util.List;
import java.util.Optional;

/**
 * A {@code counts} report: the operations counted (0 for a whole program), then the counters in the
 * order of support.h.
 */
public record Counts(Report report) {
  public static final List<Metric> METRICS =
      List.of(
          Metric.ALLOCATIONS,
          Metric.RETAINS,
          Metric.RELEASES,
          Metric.ARC_NOOPS,
          Metric.MALLOCS,
          Metric.ALLOCATED_BYTES,
          Metric.LEAKS,
          Metric.LEAKED_BYTES,
          Metric.PEAK_HEAP);

  /** They are in the order of the numbers in a record of support.h. */
  private enum Counter {
    ALLOCATIONS,
    RETAINS,
    RELEASES,
    NOOPS,
    MALLOCS,
    BYTES,
    LEAKS,
    LIVE,
    HELD,
    LEAKED_BYTES,
    DOUBTED_OBJECTS,
    DOUBTED_BYTES,
    PEAK_BYTES
  }

  public static Counts of(Execution execution) {
    return new Counts(
        execution.require(
            "counts",
            "It ended without reporting its counts: it called _exit or exec, or closed every"
                + " descriptor."));
  }

  /** A block that was left early would otherwise report the totals at exit. */
  public static Counts of(Subject subject, Execution execution) {
    Counts counts = of(execution);
    if (subject.kind() == Subject.Kind.BLOCK && counts.operations() == 0)
      throw BlockRun.leftEarly(execution);
    return counts;
  }

  /** A block's counts on the way to its last operation. */
  static List<Counts> stagesOf(Execution execution) {
    return execution.all("stage").stream().map(Counts::new).toList();
  }

  public long operations() {
    return report.number(0);
  }

  /** For a block, per operation. Its peak is that of the operation whose peak was highest. */
  public double of(Metric metric) {
    return bounds(metric).least();
  }

  /** With how much more than {@link #of} may have leaked, for all that the scan could tell. */
  Bounds bounds(Metric metric) {
    long doubted =
        switch (metric) {
          case LEAKS -> read(Counter.DOUBTED_OBJECTS);
          case LEAKED_BYTES -> read(Counter.DOUBTED_BYTES);
          default -> 0;
        };
    return new Bounds(
        total(metric),
        total(metric) + doubted,
        metric == Metric.PEAK_HEAP ? 1 : Math.max(1, operations()));
  }

  /** The objects alive at exit. For a block, their growth over all its operations. */
  long live() {
    return read(Counter.LIVE);
  }

  /**
   * Says how allocations + retains - releases differs from the references that the objects hold.
   */
  Optional<String> imbalance() {
    long left = total(Metric.ALLOCATIONS) + total(Metric.RETAINS) - total(Metric.RELEASES);
    return left == references()
        ? Optional.empty()
        : Optional.of(
            "its counts leave %d references, but the objects hold %d."
                .formatted(left, references()));
  }

  private long total(Metric metric) {
    return read(
        switch (metric) {
          case ALLOCATIONS -> Counter.ALLOCATIONS;
          case RETAINS -> Counter.RETAINS;
          case RELEASES -> Counter.RELEASES;
          case ARC_NOOPS -> Counter.NOOPS;
          case MALLOCS -> Counter.MALLOCS;
          case ALLOCATED_BYTES -> Counter.BYTES;
          case LEAKS -> Counter.LEAKS;
          case LEAKED_BYTES -> Counter.LEAKED_BYTES;
          case PEAK_HEAP -> Counter.PEAK_BYTES;
          default -> throw new IllegalArgumentException(metric + " is no count");
        });
  }

  @SuppressWarnings("EnumOrdinal")
  private long read(Counter counter) {
    return report.number(1 + counter.ordinal());
  }

  /** The references to the live objects, which should equal allocations + retains - releases. */
  long references() {
    return read(Counter.HELD);
  }
}
