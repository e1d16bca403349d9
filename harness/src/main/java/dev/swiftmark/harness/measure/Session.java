package dev.swiftmark.harness.measure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.compare.StoppingRule;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.TimedBuild;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/**
 * Carries out a plan: first builds and exact figures on every core, then timings on a quiet
 * machine.
 */
public final class Session {
  private final Plan plan;
  private final Journal journal;
  private final Equipment equipment;
  private final Workbench workbench;
  private final Recorder recorder;
  private final Map<Cell.Id, Map<Path, String>> outsideInputs = new ConcurrentHashMap<>();
  private final Outputs outputs;
  private final Scratch scratch;
  private final CountMeter counter;
  private final ValgrindRuns valgrind;
  private final List<Meter> meters;

  public Session(Plan plan, Machine machine, Equipment equipment, Journal journal) {
    this.plan = plan;
    this.journal = journal;
    this.equipment = equipment;
    workbench = equipment.workbench(plan.timeout());
    recorder = new Recorder(plan, machine, workbench, new Fingerprints(equipment.home()), journal);
    outputs = new Outputs(workbench);
    scratch = new Scratch(equipment.home());
    Probe probe = new Probe(workbench);
    valgrind = new ValgrindRuns(workbench, equipment);
    counter = new CountMeter(workbench, probe);
    meters =
        List.of(
            new SizeMeter(workbench, Metric.SIZE),
            new SizeMeter(workbench, Metric.SIZE_DEPLOYED),
            // Valgrind runs while the counter is still waiting for its probe.
            new InstructionMeter(workbench, valgrind, plan),
            counter,
            new BoardMeter(workbench, probe, Metric.LAUNCH),
            new BoardMeter(workbench, probe, Metric.INSTRUCTIONS),
            new UsageMeter(workbench, Metric.SYSCALLS),
            new UsageMeter(workbench, Metric.CONTEXT_SWITCHES),
            new UsageMeter(workbench, Metric.CUSTOM),
            new LaunchTimer(workbench),
            new ProcessTimer(),
            new BlockTimer(workbench),
            new SuiteTimer(new BlockTimer(workbench)),
            new BuildTimer(Metric.COMPILE, TimedBuild::clean, scratch),
            new BuildTimer(Metric.TYPECHECK, TimedBuild::typeCheck, scratch),
            new BuildTimer(Metric.REBUILD, TimedBuild::rebuild, scratch));
  }

  public void run() throws IOException {
    sample(Timings.rounds(buildAndCount()), timings()::take);
    try (MachineLock.Permit permit = equipment.lock().forWork()) {
      outputs.confirmForARun(recorder.entries(Cell.Role.MEASURED));
    }
  }

  /**
   * Samples each base against its candidate until they are decided, and returns the rule for that.
   */
  public StoppingRule compare(PairedSampling.Terms terms) throws IOException {
    PairedSampling pairs = new PairedSampling(buildAndCount(), counter, timings(), terms);
    sample(pairs.rounds(), pairs::take);
    try (MachineLock.Permit permit = equipment.lock().forWork()) {
      outputs.confirmForAComparison(
          Stream.of(Cell.Role.BASE, Cell.Role.MEASURED)
              .flatMap(role -> recorder.entries(role).stream())
              .toList());
    }
    return pairs.rule();
  }

  private static boolean isOfARun(Result result) {
    return result.measured() && !result.metric().isOfTheBuild();
  }

  /** What a session has built, run and recorded, for those who take its figures apart. */
  public record Findings(
      Plan plan,
      Workbench workbench,
      Recorder recorder,
      CountMeter counter,
      ValgrindRuns valgrind,
      MachineLock lock) {}

  public Findings findings() {
    return new Findings(plan, workbench, recorder, counter, valgrind, equipment.lock());
  }

  /** What is finished can be had at any moment, from any thread. */
  public List<Result> results(Cell.Role role) {
    return recorder.entries(role).stream().map(this::withWhatItsRunShowed).toList();
  }

  private Result withWhatItsRunShowed(Recorder.Entry entry) {
    if (!isOfARun(entry.result())) return entry.result();
    Cell cell = entry.subject().cell();
    Result result = outputs.settle(entry.result(), cell);
    // A launch ends before main, so it is the same figure whatever main would do.
    return result.metric() != Metric.LAUNCH && cell.benchmark().program().runsNothing()
        ? result.withDetail(Result.Detail.NOTHING_RAN, true)
        : result;
  }

  /** For each program among the cells that gets anything. */
  public Map<String, Given> given(List<Cell> cells) throws IOException {
    Map<String, Given> given = new HashMap<>();
    for (Cell cell : cells) given.put(cell.benchmark().name(), workbench.given(cell));
    given.values().removeIf(Given.NOTHING::equals);
    return given;
  }

  /** The user's files that the builds of those cells have read, besides their sources. */
  public Set<Path> outsideInputs(Cell.Role role) {
    return outsideInputs.entrySet().stream()
        .filter(each -> each.getKey().role() == role)
        .flatMap(each -> each.getValue().keySet().stream())
        .collect(toSet());
  }

  /**
   * For each program among the cells, over all that their builds have read so far, and its input
   * and data.
   */
  public Map<String, String> sourceHashes(List<Cell> cells) throws IOException {
    Map<String, Given> given = given(cells);
    Map<String, String> hashes = new LinkedHashMap<>();
    cells.stream()
        .collect(groupingBy(cell -> cell.benchmark().name(), LinkedHashMap::new, toList()))
        .forEach(
            (program, its) -> {
              Map<Path, String> read = new HashMap<>();
              its.forEach(cell -> read.putAll(outsideInputs.getOrDefault(cell.id(), Map.of())));
              String hash = its.get(0).sourceHash(read);
              String files = given.getOrDefault(program, Given.NOTHING).files();
              hashes.put(
                  program, files == null ? hash : new Digest().add(hash).add(files).finish());
            });
    return hashes;
  }

  /** This machine comes first, and then any device or container. */
  public List<Machine> machines() {
    return recorder.machines();
  }

  private Timings timings() {
    return new Timings(workbench, recorder, plan.forks());
  }

  /** Returns the timings that are left to take. */
  private List<Job<Meter.Sampled>> buildAndCount() throws IOException {
    try (MachineLock.Permit permit = equipment.lock().forWork()) {
      for (Cell cell : plan.cells())
        workbench.fetchWhatItNeeds(
            cell,
            !cell.metrics().stream().allMatch(Metric::isOfTheBuild)
                || cell.runner().reportsPeaks());
      try (Console.Progress progress =
          equipment.console().items("Building and counting", plan.cells().size())) {
        List<Callable<List<Job<Meter.Sampled>>>> cells = new ArrayList<>();
        for (Cell cell : plan.cells()) {
          cells.add(
              () -> {
                List<Job<Meter.Sampled>> left =
                    new CellWork(cell, plan, meters, workbench, recorder).run();
                outsideInputs.put(cell.id(), workbench.builds().outsideInputs(cell));
                progress.advance(1);
                return left;
              });
        }
        // More cells than cores, since cells wait for steps that they share.
        List<Job<Meter.Sampled>> jobs =
            Threads.all(3 * Threads.cores(), cells).stream().flatMap(List::stream).toList();
        workbench.builds().cache().finish();
        recorder.suiteNotes().lines().forEach(equipment.console()::say);
        return jobs;
      }
    }
  }

  private void sample(
      Collection<List<Job<Meter.Sampled>>> rounds, IOConsumer<List<Job<Meter.Sampled>>> take)
      throws IOException {
    if (rounds.isEmpty()) return;
    try (scratch;
        MachineLock.Permit permit = equipment.lock().forTiming();
        Console.Progress progress =
            equipment.console().items("Timing", rounds.stream().mapToInt(List::size).sum())) {
      for (List<Job<Meter.Sampled>> round : rounds) {
        // Nothing of ours may be at work during a timing.
        journal.flush();
        equipment.lock().letOthersWork();
        take.accept(round);
        progress.advance(round.size());
      }
    }
  }
}
