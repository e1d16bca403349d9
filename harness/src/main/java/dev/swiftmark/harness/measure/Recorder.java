package dev.swiftmark.harness.measure;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Setting;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;

/** Collects the results of a plan from many threads. What is finished can be had at any moment. */
public final class Recorder {
  public record Entry(Subject subject, Result result) implements InSeries {
    @Override
    public Series series() {
      return result.series();
    }
  }

  private record Key(Cell.Role role, Series series) {}

  private final Plan plan;
  private final Machine machine;
  private final Workbench workbench;
  private final Fingerprints fingerprints;
  private final Journal journal;
  private final Map<Setting.Id, Machine> elsewhere = new ConcurrentHashMap<>();
  private final Map<Key, Entry> entries = new ConcurrentHashMap<>();
  private final SuiteNotes suiteNotes = new SuiteNotes();

  Recorder(
      Plan plan, Machine machine, Workbench workbench, Fingerprints fingerprints, Journal journal) {
    this.plan = plan;
    this.machine = machine;
    this.workbench = workbench;
    this.fingerprints = fingerprints;
    this.journal = journal;
  }

  /** For a cell whose timings are those of a device or a container. */
  void runsOn(Cell cell, Hardware hardware) {
    elsewhere.put(cell.setting().id(), Machine.of(hardware, machine.label()));
  }

  SuiteNotes suiteNotes() {
    return suiteNotes;
  }

  /** This machine comes first. */
  List<Machine> machines() {
    return Stream.concat(
            Stream.of(machine),
            elsewhere.values().stream().sorted(Comparator.comparing(Machine::id)))
        .distinct()
        .toList();
  }

  /** Does the work. If it cannot be measured, that becomes the result of these metrics. */
  <T> Optional<T> attempt(Subject subject, List<Metric> metrics, IOSupplier<T> work)
      throws IOException {
    try {
      return Optional.of(work.get());
    } catch (NotMeasured failure) {
      fail(subject, metrics, failure);
      return Optional.empty();
    }
  }

  boolean wants(Subject subject, Metric metric) {
    return subject.wants(metric, plan);
  }

  void fail(Subject subject, List<Metric> metrics, NotMeasured failure) {
    for (Metric metric : metrics) {
      if (wants(subject, metric))
        put(
            subject,
            Result.of(
                subject.series(metric),
                subject.unit(metric),
                failure,
                machineFor(subject, metric)));
    }
  }

  /** What is measured again takes the place of what was. */
  void measure(Subject subject, Meter meter, IOSupplier<Readings> work) throws IOException {
    Optional<Readings> readings = attempt(subject, meter.metrics(), work);
    if (readings.isEmpty()) return;
    Optional<List<Path>> files = readings.get().filesRead();
    List<Result> results = new ArrayList<>();
    for (Map.Entry<Metric, Reading> each : readings.get().byMetric().entrySet())
      if (wants(subject, each.getKey()))
        results.add(result(subject, each.getKey(), each.getValue(), files));
    for (int i = 0; i < results.size(); i++)
      results.set(i, Outputs.withFirstHash(results.get(i), subject.cell(), workbench));
    results.forEach(result -> put(subject, result));
    journal.add(workOf(subject, meter), programOf(subject.cell()), files, results, List.of());
  }

  private Result result(Subject subject, Metric metric, Reading reading, Optional<List<Path>> files)
      throws IOException {
    Cell cell = subject.cell();
    // Only a sampled figure can differ where nothing else does, so only that needs the proof.
    boolean needsHashes =
        reading.figure().isSampled() && !metric.isOfTheBuild() && files.isPresent();
    Map<String, Object> details = new LinkedHashMap<>(reading.details());
    details.putAll(subject.declaredThreshold(metric));
    return Result.of(
            subject.series(metric),
            subject.unit(metric),
            reading.figure(),
            machineFor(subject, metric),
            reading
                .method()
                .qualified(workbench.builds().recipe(cell).flavour())
                .qualified(buildOf(cell, metric)),
            details)
        .with(
            needsHashes
                ? fingerprints.of(
                    cell, programOf(cell).get(), files.orElseThrow(), workbench.given(cell))
                : null,
            reading.overFewer());
  }

  /** Figures that were stored before a package's products were built so are of other programs. */
  private static String buildOf(Cell cell, Metric metric) {
    Program program = cell.benchmark().program();
    boolean isProduct =
        program.fromPackage() != null && !program.main().has(SwiftModule.Trait.LOOSE);
    return isProduct && (metric.isOfTheBuild() || metric == Metric.LAUNCH)
        ? "built as SwiftPM does"
        : "";
  }

  /** Takes up the work from the journal, if all of it is there. Returns whether it was. */
  boolean takesUp(List<? extends Job<?>> jobs) throws IOException {
    List<Entry> found = new ArrayList<>();
    for (Job<?> job : jobs) {
      Subject subject = job.subject();
      Optional<Journal.Entry> entry = finished(workOf(subject, job.meter()), subject.cell());
      if (entry.isEmpty()) return false;
      entry
          .get()
          .results()
          .forEach(
              result -> found.add(new Entry(subject, result.in(subject.series(result.metric())))));
    }
    found.forEach(entry -> put(entry.subject(), entry.result()));
    return true;
  }

  /** A program is run to list its blocks, unless the journal has them. */
  List<Block> blocksOf(Cell cell) throws IOException {
    String work = List.of(cell.id(), workbench.given(cell)).toString();
    Optional<Journal.Entry> listed = finished(work, cell);
    if (listed.isPresent()) return listed.get().blocks();
    List<Block> blocks = Subject.blocksOf(cell, workbench);
    journal.add(
        work,
        programOf(cell),
        workbench.filesRead(cell, workbench.firstRun(cell)),
        List.of(),
        blocks);
    return blocks;
  }

  private Optional<Journal.Entry> finished(String work, Cell cell) throws IOException {
    try {
      return journal.find(work, programOf(cell));
    } catch (NotMeasured noLongerBuilds) {
      return Optional.empty();
    }
  }

  private String workOf(Subject subject, Meter meter) throws IOException {
    Cell cell = subject.cell();
    return List.of(
            cell.id(),
            subject.name(),
            meter.metrics(),
            workbench.given(cell),
            String.valueOf(cell.own()))
        .toString();
  }

  private IOSupplier<Path> programOf(Cell cell) {
    return () -> workbench.builds().program(cell, Variant.PLAIN);
  }

  private String machineFor(Subject subject, Metric metric) {
    return (metric.isOfTheBuild()
            ? machine
            : elsewhere.getOrDefault(subject.cell().setting().id(), machine))
        .id();
  }

  private void put(Subject subject, Result result) {
    entries.put(new Key(subject.cell().role(), result.series()), new Entry(subject, result));
  }

  /** In the plan's order, with the cells of one benchmark and metric side by side. */
  public List<Entry> entries(Cell.Role role) {
    Map<String, Integer> programs = new HashMap<>();
    IdentityHashMap<Cell, Integer> cells = new IdentityHashMap<>();
    for (Cell cell : plan.cells()) {
      programs.putIfAbsent(cell.benchmark().name(), programs.size());
      cells.put(cell, cells.size());
    }
    return entries.values().stream()
        .filter(entry -> entry.subject().cell().role() == role)
        .sorted(
            Comparator.comparing(
                    (Entry entry) -> requireNonNull(programs.get(entry.series().program())))
                .thenComparing(entry -> entry.subject().index())
                .thenComparing(Entry::metric)
                .thenComparing(entry -> requireNonNull(cells.get(entry.subject().cell()))))
        .toList();
  }
}
