package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.targets.Supplies;
import dev.swiftmark.targets.build.TimedBuild;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOBiConsumer;

/**
 * Carries out a plan: first builds and exact figures on every core, then timings on a quiet
 * machine.
 */
public final class Session {
  private static final Duration PEAKS_LIMIT = Duration.ofSeconds(2);

  private final Plan plan;
  private final Workbench workbench;
  private final Probe probe;
  private final Recorder recorder;
  private final Console console;
  private final Scratch scratch;
  private final MachineLock lock;
  private final List<Meter> meters;
  private final boolean sizesOnly;

  public Session(Plan plan, Recorder recorder, Supplies supplies, Home home, Console console)
      throws IOException {
    this.plan = plan;
    this.recorder = recorder;
    this.console = console;
    workbench = new Workbench(new BuildCache(home.cache()), supplies, plan.timeout());
    probe = new Probe(workbench);
    // Firmware often never ends, and its size should not wait for that.
    sizesOnly = plan.metrics().stream().allMatch(Metric::isOfTheBuild);
    scratch = new Scratch(home);
    lock = new MachineLock(home, console);
    meters =
        Stream.<Meter>of(
                new SizeMeter(sizesOnly ? workbench.within(PEAKS_LIMIT) : workbench, Metric.SIZE),
                new SizeMeter(workbench, Metric.SIZE_DEPLOYED),
                new CountMeter(workbench, probe),
                new BoardMeter(workbench, probe, Metric.LAUNCH),
                new BoardMeter(workbench, probe, Metric.INSTRUCTIONS),
                new LaunchTimer(workbench),
                new ProcessTimer(),
                new BlockTimer(),
                new BuildTimer(Metric.COMPILE, TimedBuild::clean, scratch),
                new BuildTimer(Metric.TYPECHECK, TimedBuild::typeCheck, scratch),
                new BuildTimer(Metric.REBUILD, TimedBuild::rebuild, scratch))
            .filter(meter -> meter.metrics().stream().anyMatch(plan::wants))
            .toList();
  }

  public void run() throws IOException {
    run(cell -> false);
  }

  /** Some cells are there only for others to be timed against. */
  public void run(Predicate<Cell> timedOnly) throws IOException {
    run(
        timedOnly,
        (jobs, progress) -> new Timings(workbench, recorder, plan.forks()).run(jobs, progress));
  }

  /** Times each cell of the plan against its counterpart, until the comparison is decided. */
  public void compare(Duels.Terms terms) throws IOException {
    run(cell -> false, new Duels(workbench, recorder, plan, terms)::run);
  }

  /** Takes apart the counts and the size of each cell. */
  public List<Explanation> explain() throws IOException {
    for (Cell cell : plan.cells()) workbench.fetchWhatItNeeds(cell, true);
    Explainer explainer = new Explainer(workbench, new CountMeter(workbench, probe), plan);
    try (Lock held = lock.forBuilding()) {
      List<Callable<List<Explanation>>> cells = new ArrayList<>();
      for (Cell cell : plan.cells()) cells.add(() -> explainer.explain(cell));
      return Threads.all(Threads.cores(), cells).stream().flatMap(List::stream).toList();
    }
  }

  private void run(
      Predicate<Cell> timedOnly, IOBiConsumer<List<Timings.Job>, Console.Progress> timings)
      throws IOException {
    for (Cell cell : plan.cells())
      workbench.fetchWhatItNeeds(cell, !sizesOnly || cell.target().isBoard());
    List<Timings.Job> jobs = new ArrayList<>();
    try (Lock held = lock.forBuilding();
        Console.Progress progress = console.items("Building and counting", plan.cells().size())) {
      List<Callable<List<Timings.Job>>> cells = new ArrayList<>();
      for (Cell cell : plan.cells()) {
        cells.add(
            () -> {
              List<Meter> chosen =
                  meters.stream()
                      .filter(meter -> !timedOnly.test(cell) || meter instanceof Meter.Sampled)
                      .toList();
              List<Timings.Job> left = new CellWork(cell, plan, chosen, workbench, recorder).run();
              recorder.read(cell, workbench.outsideInputs(cell));
              progress.advance(1);
              return left;
            });
      }
      // More cells than cores, since cells wait for steps that they share.
      Threads.all(3 * Threads.cores(), cells).forEach(jobs::addAll);
      workbench.cache().finish();
    }
    if (jobs.isEmpty()) return;
    try (scratch;
        Lock held = lock.forTiming();
        Console.Progress progress = console.items("Timing", jobs.size())) {
      timings.accept(jobs, progress);
    }
  }
}
