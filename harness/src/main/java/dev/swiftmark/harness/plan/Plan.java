package dev.swiftmark.harness.plan;

import dev.swiftmark.toolchains.base.Digest;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a run measures.
 *
 * @param metricsNamed whether the user chose the metrics, and so is told where one does not apply
 * @param filter matched against the names of programs and blocks
 * @param forks 0 to choose by the program's speed
 */
public record Plan(
    List<Cell> cells,
    List<Metric> metrics,
    boolean metricsNamed,
    Pattern filter,
    Duration timeout,
    int forks) {
  public static final int FEWEST_FORKS = 5;

  public Plan with(List<Cell> otherCells) {
    return new Plan(otherCells, metrics, metricsNamed, filter, timeout, forks);
  }

  public Plan measuring(List<Metric> otherMetrics) {
    return new Plan(cells, otherMetrics, metricsNamed, filter, timeout, forks);
  }

  public boolean wants(Metric metric) {
    return metrics.contains(metric);
  }

  public boolean wants(String name) {
    return filter.matcher(name).find();
  }

  /** The same on every machine that is asked for the same. */
  public String hash() {
    Digest hash = new Digest().add(metrics).add(filter);
    cells.stream()
        .map(
            cell ->
                List.of(
                        cell.benchmark().name(),
                        cell.benchmark().program().hash(),
                        cell.toolchain().name(),
                        cell.target().id(),
                        cell.optimization(),
                        cell.flags().given(),
                        cell.arguments())
                    .toString())
        .sorted()
        .forEach(hash::add);
    return hash.finish();
  }
}
