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
 * keeps its own, so that a check needs none of the options that its update had. The project's usual
 * ones are added to them, since a default must not take a stored figure out of the gate.
 */
public final class RecordedChoices {
  private final List<Entry> entries;
  private final Request asked;
  private final Request usual;

  /**
   * A Mac cannot measure what Linux did, nor the reverse, so each goes by its own sections.
   *
   * @param asked its targets, levels and metrics, where it has any, are the only ones measured
   * @param usual what another command would measure
   */
  public RecordedChoices(Baseline baseline, Request asked, Request usual, boolean onAMac) {
    this.entries =
        baseline.entries().stream()
            .filter(entry -> entry.setup().host().contains("-apple-") == onAMac)
            .toList();
    this.asked = asked;
    this.usual = usual;
  }

  public Request request() {
    Set<String> targets = entries.stream().map(entry -> entry.setup().target()).collect(toSet());
    Set<String> levels = entries.stream().map(entry -> entry.setup().level()).collect(toSet());
    return asked.whereUnnamed(
        both(
            usual.places().targets(),
            // An SDK chooses its own target.
            asked.places().known().all().stream()
                .filter(each -> targets.contains(each.id()) && asked.places().sdks().isEmpty())),
        both(
            usual.levels(),
            Stream.of(Optimization.values()).filter(each -> levels.contains(each.name()))),
        both(usual.measures().metrics(), entries.stream().map(Entry::metric).sorted()));
  }

  private static <T> List<T> both(List<T> usual, Stream<T> recorded) {
    return Stream.concat(usual.stream(), recorded).distinct().toList();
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
    boolean namesTheTarget =
        usual.places().targets().contains(cell.target()) || !usual.places().sdks().isEmpty();
    boolean namesTheLevel = usual.levels().contains(cell.level());
    return recorded.isEmpty()
        || (own.isEmpty() ? recorded : own)
            .stream()
                .anyMatch(
                    setup ->
                        (namesTheTarget || setup.target().equals(cell.target().id()))
                            && (namesTheLevel || setup.level().equals(cell.level().name())));
  }

  /** Leaves out the figures that a benchmark has only because another has that metric. */
  public List<Result> resultsAmong(List<Result> results, List<Cell> cells) {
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
                    || usual.measures().metrics().contains(result.metric())
                    || withOwnSettings.contains(result.series().program())
                    || metrics
                        .getOrDefault(
                            List.of(result.benchmark(), result.target()), Set.of(result.metric()))
                        .contains(result.metric()))
        .toList();
  }
}
