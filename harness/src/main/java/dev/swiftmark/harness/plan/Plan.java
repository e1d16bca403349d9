package dev.swiftmark.harness.plan;

import dev.swiftmark.toolchains.base.Digest;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a session measures.
 *
 * @param metricsNamed whether the user chose the metrics, and so is told where one does not apply
 * @param filter matched against the names of programs and blocks
 * @param forks 0 to choose by the program's speed
 * @param isThorough whether a default metric is taken even where that is slow
 */
public record Plan(
    List<Cell> cells,
    boolean metricsNamed,
    Pattern filter,
    Duration timeout,
    int forks,
    boolean isThorough) {

  public static final int FEWEST_FORKS = 5;

  public Plan with(List<Cell> otherCells) {
    return new Plan(otherCells, metricsNamed, filter, timeout, forks, isThorough);
  }

  public Plan thorough() {
    return new Plan(cells, metricsNamed, filter, timeout, forks, true);
  }

  public Plan and(List<Cell> moreCells) {
    return with(Stream.concat(cells.stream(), moreCells.stream()).toList());
  }

  /** Whether the user chose the metrics for all, or for this cell's benchmark. */
  public boolean metricsNamed(Cell cell) {
    return cell.own() == null ? metricsNamed : !cell.own().metrics().isEmpty();
  }

  public boolean wants(String name) {
    return filter.matcher(name).find();
  }

  /** The hash is the same on every machine that is asked for the same. */
  public String hash() {
    Digest hash = new Digest().add(filter);
    // The runner is left out, since each machine takes the quickest that it has.
    cells.stream()
        .map(
            cell ->
                List.of(
                        cell.benchmark().name(),
                        cell.benchmark().program().hash(),
                        cell.toolchain().name(),
                        cell.target().id(),
                        cell.level(),
                        cell.flags().given(),
                        cell.invocation(),
                        cell.metrics())
                    .toString())
        .sorted()
        .forEach(hash::add);
    return hash.finish();
  }
}
