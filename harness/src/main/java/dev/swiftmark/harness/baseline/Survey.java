package dev.swiftmark.harness.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Metric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a command measured just now, and which entries of a baseline it can speak for. */
public final class Survey {
  private final Run run;
  private final Map<Configuration, Setup> setups = new LinkedHashMap<>();
  private final Map<String, List<Cell>> byProgram;
  private final Map<Entry.Key, Result> results = new LinkedHashMap<>();
  private final List<Cell> cells;
  private final Predicate<String> asksForProgram;
  private final Predicate<String> asksForName;

  /**
   * The two tests tell what is gone from what the command only left out.
   *
   * @param asksForProgram whether a program would have been measured, if it were still there
   * @param asksForName likewise for the filter
   */
  public Survey(
      Run run, List<Cell> cells, Predicate<String> asksForProgram, Predicate<String> asksForName) {
    this.run = run;
    this.cells = cells;
    this.asksForProgram = asksForProgram;
    this.asksForName = asksForName;
    byProgram = cells.stream().collect(groupingBy(cell -> cell.benchmark().name()));
    for (Cell cell : cells)
      setups.put(
          keyOf(cell.configuration()),
          Setup.of(cell, run.toolchain(cell.toolchain().name()).orElseThrow()));
    for (Result result : run.results()) results.put(keyOf(result), result);
  }

  public Run run() {
    return run;
  }

  /** Whether every program on that target has a result for the metric, or could not have one. */
  public boolean tried(Metric metric, String target) {
    return cells.stream()
        .filter(cell -> cell.target().id().equals(target))
        .allMatch(cell -> cell.wants(metric));
  }

  private static Configuration keyOf(Configuration configuration) {
    return configuration.without(Set.of());
  }

  private Setup setupOf(Configuration configuration) {
    return requireNonNull(setups.get(keyOf(configuration)));
  }

  Entry.Key keyOf(InSeries result) {
    return Entry.Key.of(setupOf(result.configuration()), result);
  }

  Map<Entry.Key, Result> results() {
    return results;
  }

  Set<String> names() {
    return run.results().stream().map(Result::benchmark).collect(toSet());
  }

  /** The configurations in which the command has a result for the entry, or should have had. */
  List<Configuration> owing(Entry entry) {
    if (!results.containsKey(entry.key()) && !asksForName.test(entry.benchmark())) return List.of();
    List<Cell> its = byProgram.get(entry.program());
    if (its == null) return owingForWhatIsGone(entry);
    return its.stream()
        .filter(cell -> cell.wants(entry.metric()))
        .map(Cell::configuration)
        .filter(configuration -> setupOf(configuration).equals(entry.setup()))
        .toList();
  }

  /** A program that is gone may have had flags and arguments of its own. */
  private List<Configuration> owingForWhatIsGone(Entry entry) {
    if (!asksForProgram.test(entry.program())) return List.of();
    Setup setup = entry.setup();
    return cells.stream()
        .filter(cell -> cell.wants(entry.metric()) && setup.isBy(cell.toolchain().identity()))
        .filter(cell -> setup.isFor(cell.target().id(), cell.level().name()))
        .limit(1)
        .map(
            cell ->
                new Configuration(
                    cell.toolchain().name(),
                    setup.target(),
                    setup.runner(),
                    setup.level(),
                    setup.level(),
                    setup.flags(),
                    setup.args()))
        .toList();
  }

  /** Whether the entry's program failed, or could not be measured, and so may hide its blocks. */
  Optional<Result> obstacleTo(Entry entry) {
    return Stream.of(entry.key(), new Entry.Key(entry.setup(), entry.program(), entry.metric()))
        .flatMap(key -> Stream.ofNullable(results.get(key)))
        .filter(result -> !result.measured())
        .findFirst();
  }
}
