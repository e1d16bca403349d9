package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.series.Metric;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The forks of one meter for one subject, taken one at a time so that others can go in between. */
interface Sampling {
  /** Sides that are compared must be run alike. */
  default void alignWith(Sampling counterpart) {}

  int forksTaken();

  int forksAffordable();

  /**
   * For a subject that has no counterpart.
   *
   * @param asked 0 to choose by the program's speed
   */
  default boolean wantsAnotherFork(int asked) {
    return forksTaken() < (asked > 0 ? asked : forksAffordable());
  }

  /** What {@link #takeFork} will run, where that is the subject's program. */
  default Optional<Order> nextOrder() {
    return Optional.empty();
  }

  void takeFork() throws IOException;

  /** By fork. */
  List<List<Double>> samples(Metric metric);

  Readings readings() throws IOException;
}
