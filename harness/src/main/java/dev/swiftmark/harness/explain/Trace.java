package dev.swiftmark.harness.explain;

import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.run.Report;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What sites.c reports of a traced run, with the names still mangled. A block's figures are for all
 * of its operations.
 *
 * @param paths each after its caller. The first has no frame, and stands for the lack of one.
 */
record Trace(List<Path> paths, List<Survivors> survivors) {
  /** The metrics of a path, in the order in which sites.c reports them. */
  static final List<Metric> METRICS =
      List.of(
          Metric.ALLOCATIONS,
          Metric.RETAINS,
          Metric.RELEASES,
          Metric.ARC_NOOPS,
          Metric.MALLOCS,
          Metric.ALLOCATED_BYTES,
          Metric.PEAK_HEAP);

  private static final int PATH_FIELDS = 4;
  private static final int SURVIVOR_FIELDS = 5;

  /**
   * @param caller the index of the path that this one adds a frame to
   * @param file one of the user's, or the name of a macro's expansion
   */
  record Path(int caller, String function, String file, int line, Figures figures) {}

  /** In the order of heap-survivors.h. */
  enum Fate {
    REACHABLE,
    IN_DOUBT,
    LEAKED
  }

  /**
   * The heap blocks of one type, from one path, that were not freed.
   *
   * @param type empty for memory that is no object
   */
  record Survivors(int path, String type, Fate fate, long blocks, long bytes) {
    long objects() {
      return type.isEmpty() ? 0 : blocks;
    }
  }

  static Trace of(List<Report> traced) {
    if (all(traced, "traced").findAny().isEmpty())
      throw new NotMeasured(
          Status.FAILED,
          "Its trace is cut short, as when it has more functions than can be reported.");
    Map<Long, String> names = new HashMap<>();
    all(traced, "name").forEach(name -> names.put(name.number(0), name.text()));
    List<Path> paths = new ArrayList<>(List.of(new Path(0, "", "", 0, Figures.NONE)));
    for (List<Long> row : rowsOf(traced, "paths", PATH_FIELDS + METRICS.size())) {
      Map<Metric, Double> figures = new EnumMap<>(Metric.class);
      for (int i = 0; i < METRICS.size(); i++)
        figures.put(METRICS.get(i), row.get(PATH_FIELDS + i).doubleValue());
      paths.add(
          new Path(
              index(row.get(0), paths.size()),
              names.getOrDefault(row.get(1), ""),
              names.getOrDefault(row.get(2), ""),
              row.get(3).intValue(),
              new Figures(figures).withoutZeroes()));
    }
    List<Survivors> survivors = new ArrayList<>();
    for (List<Long> row : rowsOf(traced, "survivors", SURVIVOR_FIELDS)) {
      survivors.add(
          new Survivors(
              index(row.get(0), paths.size()),
              names.getOrDefault(row.get(1), ""),
              Fate.values()[index(row.get(2), Fate.values().length)],
              row.get(3),
              row.get(4)));
    }
    return new Trace(paths, survivors);
  }

  /** A table's numbers run on from one record to the next. */
  private static List<List<Long>> rowsOf(List<Report> traced, String kind, int width) {
    List<Long> numbers = all(traced, kind).flatMap(each -> each.numbers().stream()).toList();
    if (numbers.size() % width != 0) throw garbled();
    List<List<Long>> rows = new ArrayList<>();
    for (int at = 0; at < numbers.size(); at += width) rows.add(numbers.subList(at, at + width));
    return rows;
  }

  private static Stream<Report> all(List<Report> traced, String kind) {
    return traced.stream().filter(report -> report.kind().equals(kind));
  }

  private static int index(long number, int limit) {
    if (number < 0 || number >= limit) throw garbled();
    return (int) number;
  }

  private static NotMeasured garbled() {
    return new NotMeasured(
        Status.FAILED,
        "Its trace is garbled, as when a program writes to a descriptor that it did not open.");
  }
}
