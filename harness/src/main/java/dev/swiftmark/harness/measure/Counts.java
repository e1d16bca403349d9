package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import java.util.List;
import java.util.Optional;

/**
 * A {@code counts} report: the operations counted (0 for a whole program), then the counters in the
 * order of support.h.
 */
record Counts(Report report) {
  static final List<Metric> METRICS =
      List.of(
          Metric.ALLOCATIONS,
          Metric.RETAINS,
          Metric.RELEASES,
          Metric.ARC_NOOPS,
          Metric.MALLOCS,
          Metric.ALLOCATED_BYTES,
          Metric.LEAKS);

  static Counts of(Execution execution) {
    return new Counts(
        execution.require(
            "counts",
            "It ended without reporting its counts: it called _exit or exec, or closed every"
                + " descriptor."));
  }

  /** A block that was left early would otherwise report the totals at exit. */
  static Counts of(Subject subject, Execution execution) {
    Counts counts = of(execution);
    if (subject.kind() == Subject.Kind.BLOCK && counts.operations() == 0)
      throw new NotMeasured(Status.FAILED, BlockTimer.LEFT_EARLY);
    return counts;
  }

  /** A block's counts on the way to its last operation. */
  static List<Counts> stagesOf(Execution execution) {
    return execution.all("stage").stream().map(Counts::new).toList();
  }

  long operations() {
    return report.number(0);
  }

  /** For a block, per operation. */
  double of(Metric metric) {
    return (double) total(metric) / (double) Math.max(1, operations());
  }

  long live() {
    return report.number(1 + METRICS.size());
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
    return report.number(1 + METRICS.indexOf(metric));
  }

  /** The references to the live objects, which should equal allocations + retains - releases. */
  long references() {
    return report.number(2 + METRICS.size());
  }
}
