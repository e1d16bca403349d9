package dev.swiftmark.harness.measure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.compare.StoppingRule;
import dev.swiftmark.harness.compare.Tolerance;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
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
  private final Explainer explainer;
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
    ValgrindRuns valgrind = new ValgrindRuns(workbench, equipment);
    counter = new CountMeter(workbench, probe);
    explainer = new Explainer(workbench, counter, valgrind, plan);
    meters =
        List.of(
            new SizeMeter(workbench, Metric.SIZE),
            new SizeMeter(workbench, Metric.SIZE_DEPLOYED),
            // Valgrind runs while the counter is still waiting for its probe.
            new InstructionMeter(workbench, valgrind, plan),
            counter,
            new BoardMeter(workbench, probe, Metric.LAUNCH),
            new BoardMeter(workbench, probe, Metric.INSTRUCTIONS),
            new LaunchTimer(workbench),
            new ProcessTimer(),
            new BlockTimer(workbench),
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

  /**
   * Takes apart the time, the counts and the size of each cell. The metrics that were asked for
   * lead.
   */
  public List<Explanation> explain(List<Metric> asked) throws IOException {
    List<Explanation> explanations = new ArrayList<>();
    if (asked.contains(Metric.TIME))
      explanations.addAll(new TimeExplainer(workbench, equipment.lock()).explain(plan));
    if (!asked.equals(List.of(Metric.TIME))) explanations.addAll(explainExactly(asked));
    return explanations;
  }

  private List<Explanation> explainExactly(List<Metric> asked) throws IOException {
    try (MachineLock.Permit permit = equipment.lock().forWork()) {
      List<Explanation> explanations = new ArrayList<>();
      // A profile is slow to take, so it is taken only on request.
      Optional<Predicate<String>> profiled =
          asked.contains(Metric.INSTRUCTIONS) ? Optional.of(name -> true) : Optional.empty();
      for (Explanation whole :
          explainWhole(asked, cell -> profiled).getOrDefault(Cell.Role.MEASURED, List.of()))
        explanations.add(explainer.readable(whole, Explainer.SYMBOLS_IN_AN_EXPLANATION));
      return explanations;
    }
  }

  /** The lines and symbols in which each candidate differs from its base. */
  public List<Change> changes(PairedSampling.Terms terms, List<Metric> asked) throws IOException {
    try (MachineLock.Permit permit = equipment.lock().forWork()) {
      Map<Cell.Id, Set<String>> changed =
          withOtherInstructions(terms, asked.contains(Metric.INSTRUCTIONS));
      Map<Cell.Role, List<Explanation>> sides =
          explainWhole(
              asked,
              cell -> Optional.ofNullable(changed.get(cell.id())).map(names -> names::contains));
      List<Change> changes = new ArrayList<>();
      for (Change whole :
          Change.among(
              sides.getOrDefault(Cell.Role.BASE, List.of()),
              sides.getOrDefault(Cell.Role.MEASURED, List.of()),
              terms::pairing))
        changes.add(
            new Change(
                explainer.readable(whole.difference(), Explainer.SYMBOLS_IN_A_CHANGE),
                whole.candidate()));
      return changes;
    }
  }

  /** Where the time of each candidate differs, unless the comparison has found it unchanged. */
  public List<Change> changesInTime(PairedSampling.Terms terms, List<Comparison> comparisons)
      throws IOException {
    Map<Series, Interval> timed = new HashMap<>();
    for (Comparison each : comparisons)
      if (each.found() != null
          && each.verdict().isCompared()
          && each.verdict() != Verdict.UNCHANGED) timed.put(each.series(), each.found());
    Map<Subject, TimeExplainer.Pair> pairs = new LinkedHashMap<>();
    for (List<Recorder.Entry> pair :
        terms.paired(times(Cell.Role.BASE), times(Cell.Role.MEASURED))) {
      Interval found = pair.size() < 2 ? null : timed.get(pair.get(1).series());
      if (found == null) continue;
      Subject candidate = pair.get(1).subject();
      pairs.putIfAbsent(candidate, new TimeExplainer.Pair(pair.get(0).subject(), candidate, found));
    }
    return new TimeExplainer(workbench, equipment.lock()).changes(List.copyOf(pairs.values()));
  }

  private List<Recorder.Entry> times(Cell.Role role) {
    return recorder.entries(role).stream()
        .filter(entry -> entry.metric().hasAProfileOfTime() && entry.result().measured())
        .toList();
  }

  /**
   * The subjects whose instructions differ: at all if those were asked for, or else by a threshold.
   */
  private Map<Cell.Id, Set<String>> withOtherInstructions(
      PairedSampling.Terms terms, boolean atAll) {
    Map<Cell.Id, Set<String>> names = new HashMap<>();
    for (List<Recorder.Entry> pair :
        terms.paired(countedByValgrind(Cell.Role.BASE), countedByValgrind(Cell.Role.MEASURED))) {
      if (pair.size() < 2) continue;
      double base = pair.get(0).result().value();
      Tolerance least =
          atAll
              ? Tolerance.relative(0)
              : terms.thresholds().of(pair.get(1).series(), false).tolerance();
      if (least.verdict(base, pair.get(1).result().value()) == Verdict.UNCHANGED) continue;
      for (Recorder.Entry side : pair)
        names
            .computeIfAbsent(side.subject().cell().id(), unused -> new HashSet<>())
            .add(side.subject().name());
    }
    return names;
  }

  private List<Recorder.Entry> countedByValgrind(Cell.Role role) {
    return recorder.entries(role).stream()
        .filter(entry -> entry.metric() == Metric.INSTRUCTIONS && entry.result().measured())
        .filter(entry -> entry.subject().cell().runner().runsValgrind())
        .toList();
  }

  private Map<Cell.Role, List<Explanation>> explainWhole(
      List<Metric> asked, Function<Cell, Optional<Predicate<String>>> profiled) throws IOException {
    List<Callable<List<Explanation>>> cells = new ArrayList<>();
    for (Cell cell : plan.cells()) {
      workbench.fetchWhatItNeeds(cell, true);
      cells.add(() -> explainer.explain(cell, asked, profiled.apply(cell)));
    }
    List<List<Explanation>> byCell = Threads.all(Threads.cores(), cells);
    Map<Cell.Role, List<Explanation>> byRole = new HashMap<>();
    for (int i = 0; i < byCell.size(); i++)
      byRole
          .computeIfAbsent(plan.cells().get(i).role(), unused -> new ArrayList<>())
          .addAll(byCell.get(i));
    return byRole;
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
