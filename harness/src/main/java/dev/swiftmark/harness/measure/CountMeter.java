package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.Variant;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;

/**
 * Counts ARC operations and allocations. A count is exact only if it comes out the same many times.
 */
public record CountMeter(Workbench workbench, Probe probe) implements Meter.Exact {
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
    CountSampling runs = begin(subject, 0);
    runs.takeFork();
    runs.takeUpTo(runs.forksAffordable());
    // Counts that have turned out to vary afford more runs.
    runs.takeUpTo(runs.forksAffordable());
    return runs.readings();
  }

  private CountSampling begin(Subject subject, long operations) throws IOException {
    probe.requireTrust(subject.cell());
    return new CountSampling(workbench, subject, operations);
  }

  @Override
  public Optional<Meter.Sampled> runByRun() {
    return Optional.of(inTurns(0));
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
    public Variant variant() {
      return counter.variant();
    }

    @Override
    public Optional<Order> trial(Workbench workbench, Subject subject) throws IOException {
      counter.probe().requireTrust(subject.cell());
      return CountSampling.firstCallOf(subject);
    }

    @Override
    public Sampling begin(Workbench workbench, Subject subject) throws IOException {
      return counter.begin(subject, operations);
    }
  }
}
