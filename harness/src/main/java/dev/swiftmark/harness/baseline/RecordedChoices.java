package dev.swiftmark.harness.baseline;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.Optimization;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The targets, levels and metrics that a baseline has. Where a command names none, each benchmark
 * keeps its own, so that a check needs none of the options that its update had.
 */
public final class RecordedChoices {
  private final List<Entry> entries;
  private final Request asked;

  /** A Mac cannot measure what Linux did, nor the reverse, so each goes by its own sections. */
  public RecordedChoices(Baseline baseline, Request asked, boolean onAMac) {
    this.entries =
        baseline.entries().stream()
            .filter(entry -> entry.setup().host().contains("-apple-") == onAMac)
            .toList();
    this.asked = asked;
  }

  public Request request() {
    Set<String> targets = entries.stream().map(entry -> entry.setup().target()).collect(toSet());
    Set<String> levels = entries.stream().map(entry -> entry.setup().level()).collect(toSet());
    return asked.whereUnnamed(
        asked.places().known().all().stream().filter(each -> targets.contains(each.id())).toList(),
        Stream.of(Optimization.values()).filter(each -> levels.contains(each.name())).toList(),
        entries.stream().map(Entry::metric).distinct().sorted().toList());
  }

  /** Leaves out the cells that only the multiplying of those lists has made. */
  public List<Cell> cellsAmong(List<Cell> cells) {
    Map<String, Set<Setup>> byProgram =
        entries.stream().collect(groupingBy(Entry::program, mapping(Entry::setup, toSet())));
    Set<Setup> all = entries.stream().map(Entry::setup).collect(toSet());
    return cells.stream()
        .filter(
            cell ->
                cell.own() != null
                    || isUsual(cell, byProgram.getOrDefault(cell.benchmark().name(), all)))
        .toList();
  }

  private boolean isUsual(Cell cell, Set<Setup> recorded) {
    List<Setup> own =
        recorded.stream().filter(setup -> setup.isBy(cell.toolchain().identity())).toList();
    boolean anyTarget = !asked.places().targets().isEmpty() || !asked.places().sdks().isEmpty();
    boolean anyLevel = !asked.levels().isEmpty();
    return recorded.isEmpty()
        || (own.isEmpty() ? recorded : own)
            .stream()
                .anyMatch(
                    setup ->
                        (anyTarget || setup.target().equals(cell.target().id()))
                            && (anyLevel || setup.level().equals(cell.level().name())));
  }

  /** Leaves out the figures that a benchmark has only because another has that metric. */
  public List<Result> resultsAmong(List<Result> results, List<Cell> cells) {
    if (!asked.measures().metrics().isEmpty()) return results;
    Set<String> withOwnSettings =
        cells.stream()
            .filter(cell -> cell.own() != null)
            .map(cell -> cell.benchmark().name())
            .collect(toSet());
    Map<List<String>, Set<Metric>> metrics =
        entries.stream()
            .collect(
                groupingBy(
                    entry -> List.of(entry.benchmark(), entry.setup().target()),
                    mapping(Entry::metric, toSet())));
    return results.stream()
        .filter(
            result ->
                result.failed()
                    || withOwnSettings.contains(result.series().program())
                    || metrics
                        .getOrDefault(
                            List.of(result.benchmark(), result.target()), Set.of(result.metric()))
                        .contains(result.metric()))
        .toList();
  }
}
