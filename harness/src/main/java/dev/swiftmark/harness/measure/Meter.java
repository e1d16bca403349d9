package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Measures a few metrics that come from the same build and the same runs. */
interface Meter {
  List<Metric> metrics();

  default Variant variant() {
    return Variant.PLAIN;
  }

  boolean appliesTo(Subject.Kind kind);

  default boolean serves(Runner runner) {
    return true;
  }

  default boolean serves(Cell cell) {
    return serves(cell.runner());
  }

  default boolean runsTheProgram() {
    return true;
  }

  /** Begins, in the background, any build that it needs besides its variant. */
  default void prepare(Cell cell) throws IOException {}

  /** A meter whose figures do not depend on what else the machine is doing. */
  interface Exact extends Meter {
    Readings measure(Subject subject) throws IOException;

    /** The same measurement a run at a time, so that blocks can share their set-up. */
    default Optional<Sampled> runByRun() {
      return Optional.empty();
    }
  }

  /** A meter that is sampled in forks, on a quiet machine. */
  interface Sampled extends Meter {
    /** What {@link #begin} will run, where that is the subject's program. */
    default Optional<Order> trial(Workbench workbench, Subject subject) throws IOException {
      return Optional.empty();
    }

    /** Makes a trial run, which is discarded. */
    Sampling begin(Workbench workbench, Subject subject) throws IOException;
  }

  /** A meter whose forks are runs of the program. */
  interface Timer extends Sampled {
    String method(Subject subject);

    @Override
    default Optional<Order> trial(Workbench workbench, Subject subject) throws IOException {
      return Optional.of(RunSampling.trial(workbench, subject, this));
    }

    @Override
    default Sampling begin(Workbench workbench, Subject subject) throws IOException {
      return new RunSampling(workbench, subject, this);
    }

    @Override
    default boolean serves(Runner runner) {
      return runner.hasClock();
    }

    /** With a task that repeats the work in one process, a fork is one run and not many. */
    default Optional<Task> repeatingTask(Subject subject, boolean trial) {
      return Optional.empty();
    }

    /** The values that one run gives for the metric. */
    List<Double> read(Metric metric, Execution execution);

    /** What those values are multiplied by. */
    default double scale(Subject subject) {
      return 1;
    }

    /** What the run says of the machine's {@link Pace}, if anything. */
    default OptionalDouble pace(Execution execution) {
      return OptionalDouble.empty();
    }

    default Map<String, Object> details(
        Subject subject, Metric metric, double score, List<Execution> executions)
        throws IOException {
      return Map.of();
    }
  }
}
