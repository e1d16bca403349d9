package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;

/**
 * Counts ARC operations and allocations. A count is exact only if it comes out the same many times.
 */
record CountMeter(Workbench workbench, Probe probe) implements Meter.Exact {
  /**
   * Even a count that is a coin's toss makes two such sides differ in under 1 comparison of 250.
   */
  private static final int FEWEST_RUNS = 4;

  /** For a program that is quick, and for one whose counts vary. */
  static final int USUAL_RUNS = 8;

  private static final Duration QUICK = Duration.ofMillis(10);

  @Override
  public List<Metric> metrics() {
    return Counts.METRICS;
  }

  @Override
  public Variant variant() {
    return Variant.COUNTED;
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return kind != Subject.Kind.PROGRAM_WITH_BLOCKS;
  }

  @Override
  public void prepare(Cell cell) {
    Future<?> unused = probe.start(cell);
  }

  @Override
  public Readings measure(Subject subject) throws IOException {
    probe.requireTrust(subject.cell());
    CountSampling runs = new CountSampling(workbench, subject, 0);
    Execution first = runs.takeFirst();
    if (subject.cell().runner().isDeterministic()) return runs.readings();
    runs.takeUpTo(first.wall() < QUICK.toNanos() ? USUAL_RUNS : FEWEST_RUNS);
    if (runs.vary()) runs.takeUpTo(USUAL_RUNS);
    return runs.readings();
  }

  /** For a comparison, which takes counts that vary in turns, as it does timings. */
  Meter.Sampled inTurns(long operations) {
    return new InTurns(this, operations);
  }

  private record InTurns(CountMeter counter, long operations) implements Meter.Sampled {
    @Override
    public List<Metric> metrics() {
      return counter.metrics();
    }

    @Override
    public boolean appliesTo(Subject.Kind kind) {
      return counter.appliesTo(kind);
    }

    @Override
    public Sampling begin(Workbench workbench, Subject subject) {
      return new CountSampling(workbench, subject, operations);
    }
  }
}
