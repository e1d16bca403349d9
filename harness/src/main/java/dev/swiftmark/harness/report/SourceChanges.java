package dev.swiftmark.harness.report;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.series.NameList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a benchmark changed, or the code under it. Only the first puts a verdict in
 * question.
 */
final class SourceChanges {
  private SourceChanges() {}

  /** What follows the benchmark's name in a table. */
  static String mark(Comparison each) {
    return each.sourceChanged()
            && each.edit() != Comparison.Edit.CODE_UNDER_IT
            && each.edit() != Comparison.Edit.OTHER
        ? "*"
        : "";
  }

  static List<String> sentences(List<Comparison> comparisons) {
    Map<String, Set<String>> programs = new TreeMap<>();
    for (Comparison each : comparisons)
      if (each.sourceChanged())
        programs
            .computeIfAbsent(opening(each.edit()), unused -> new LinkedHashSet<>())
            .add(each.series().program());
    return programs.entrySet().stream()
        .map(each -> each.getKey() + ": " + NameList.some(each.getValue()) + ".")
        .toList();
  }

  private static String opening(Comparison.@Nullable Edit edit) {
    if (edit == null) return "* The source changed";
    return switch (edit) {
      case BENCHMARK -> "* The benchmark itself changed";
      case BOTH ->
          "* Both the benchmark and the code under it changed, which --same-benchmarks tells apart";
      case CODE_UNDER_IT -> "The code under the benchmark changed";
      case OTHER -> "A manifest, a C file or data changed, and no Swift file";
    };
  }
}
