package dev.swiftmark.harness.measure;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Collects the results of a plan from many threads. What is finished can be had at any moment. */
public final class Recorder {
  private record Entry(Subject subject, Metric metric, Result result) {}

  private final Plan plan;
  private final Machine machine;
  private final Map<String, Machine> elsewhere = new ConcurrentHashMap<>();
  private final Queue<Entry> entries = new ConcurrentLinkedQueue<>();

  private final Map<Cell, Map<Path, String>> outsideInputs =
      Collections.synchronizedMap(new IdentityHashMap<>());

  public Recorder(Plan plan, Machine machine) {
    this.plan = plan;
    this.machine = machine;
  }

  /** For a cell whose timings are those of a device or a container. */
  void runsOn(Cell cell, Hardware hardware) {
    elsewhere.put(cell.setting(), Machine.of(hardware, machine.label()));
  }

  void read(Cell cell, Map<Path, String> inputs) {
    outsideInputs.put(cell, inputs);
  }

  /** For each benchmark among the cells, over all that their builds have read so far. */
  public Map<String, String> sourceHashes(List<Cell> cells) {
    Map<String, Map<Path, String>> read = new HashMap<>();
    for (Cell cell : cells)
      read.computeIfAbsent(cell.benchmark().name(), name -> new HashMap<>())
          .putAll(outsideInputs.getOrDefault(cell, Map.of()));
    Map<String, String> hashes = new LinkedHashMap<>();
    for (Cell cell : cells)
      hashes.computeIfAbsent(
          cell.benchmark().name(), name -> cell.sourceHash(read.getOrDefault(name, Map.of())));
    return hashes;
  }

  /** This one first. */
  public List<Machine> machines() {
    return Stream.concat(Stream.of(machine), new TreeMap<>(elsewhere).values().stream())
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

  void measure(Subject subject, Meter meter, IOSupplier<Map<Metric, Reading>> work)
      throws IOException {
    attempt(subject, meter.metrics(), work)
        .ifPresent(all -> all.forEach((metric, reading) -> add(subject, metric, reading, null)));
  }

  void fail(Subject subject, List<Metric> metrics, NotMeasured failure) {
    metrics.forEach(metric -> add(subject, metric, null, failure));
  }

  private void add(
      Subject subject, Metric metric, @Nullable Reading reading, @Nullable NotMeasured failure) {
    if (!plan.wants(metric)) return;
    Cell cell = subject.cell();
    Result result =
        new Result(
            subject.name(),
            cell.toolchain().name(),
            cell.target().id(),
            cell.runner().id(),
            cell.optimization().name(),
            metric.id(),
            metric.unit(cell.target())
                + (subject.kind() == Subject.Kind.BLOCK || metric == Metric.TIME ? "/op" : ""),
            failure == null ? Status.OK : failure.status(),
            reading == null ? null : reading.score(),
            reading == null ? null : reading.error(),
            reading == null ? List.of() : reading.samples(),
            failure == null ? null : failure.reason(),
            (metric.isOfTheBuild() ? machine : elsewhere.getOrDefault(cell.setting(), machine))
                .id(),
            reading == null ? null : reading.method(),
            cell.flags().given(),
            cell.arguments(),
            null,
            reading == null ? Map.of() : new LinkedHashMap<>(reading.details()));
    entries.add(new Entry(subject, metric, result));
  }

  /** In the plan's order, with the cells of one benchmark and metric side by side. */
  public List<Result> results() {
    return results(cell -> true);
  }

  public List<Result> results(Predicate<Cell> of) {
    Map<String, Integer> benchmarks = new HashMap<>();
    IdentityHashMap<Cell, Integer> cells = new IdentityHashMap<>();
    for (Cell cell : plan.cells()) {
      benchmarks.putIfAbsent(cell.benchmark().name(), benchmarks.size());
      cells.put(cell, cells.size());
    }
    return entries.stream()
        .filter(entry -> of.test(entry.subject().cell()))
        .sorted(
            Comparator.comparing(
                    (Entry entry) ->
                        requireNonNull(benchmarks.get(entry.subject().cell().benchmark().name())))
                .thenComparing(entry -> entry.subject().block())
                .thenComparing(Entry::metric)
                .thenComparing(entry -> requireNonNull(cells.get(entry.subject().cell()))))
        .map(Entry::result)
        .toList();
  }
}
