package dev.swiftmark.harness.report;

import static dev.swiftmark.toolchains.base.Characters.width;

import dev.swiftmark.harness.report.Column.Role;
import dev.swiftmark.harness.series.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Ways to set the titles of a table, from the plainest to the narrowest. */
enum Titles {
  WHOLE(0, false, false),
  BROKEN(2, false, true),
  SHORT(4, true, false),
  SHORT_AND_BROKEN(5, true, true);

  private static final Pattern BREAK = Pattern.compile("(?<=[- ])(?=\\S)");

  /** A metric that is not here keeps its name. */
  private static final Map<String, String> ABBREVIATIONS =
      Map.of(
          Metric.INSTRUCTIONS.id(), "instr.",
          Metric.SIZE_DEPLOYED.id(), "deployed",
          Metric.RETAINS.id(), "ret.",
          Metric.RELEASES.id(), "rel.",
          Metric.ALLOCATIONS.id(), "allocs",
          Metric.ARC_NOOPS.id(), "noops",
          Metric.LEAKED_BYTES.id(), "leaked",
          Metric.ALLOCATED_BYTES.id(), "bytes",
          Metric.PEAK_HEAP.id(), "peak");

  /** How many more lines a plainer table is worth. */
  final int cost;

  final boolean breaks;
  private final boolean abbreviates;

  Titles(int cost, boolean abbreviates, boolean breaks) {
    this.cost = cost;
    this.abbreviates = abbreviates;
    this.breaks = breaks;
  }

  /** The upper line and the lower. Only a title that is wider than its figures is changed. */
  List<String> lines(Column column, int figures) {
    String whole = column.title();
    if (column.role() != Role.FIGURE || width(whole) <= figures) return List.of("", whole);
    String title = abbreviates ? ABBREVIATIONS.getOrDefault(whole, whole) : whole;
    return BREAK
        .matcher(breaks ? title : "")
        .results()
        .map(at -> List.of(title.substring(0, at.start()).strip(), title.substring(at.start())))
        .min(Comparator.comparingInt(Titles::widest))
        .orElse(List.of("", title));
  }

  static int widest(List<String> lines) {
    return Math.max(width(lines.get(0)), width(lines.get(1)));
  }
}
