package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.BenchmarkModule;
import dev.swiftmark.targets.run.Declaration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Gathers what the benchmarks of suites ask for and do not get, so that each is said once. */
final class SuiteNotes {
  private final Set<Declaration> declarations = new HashSet<>();
  private final Map<String, Set<String>> outOfReachByTarget = new TreeMap<>();
  private final Set<String> ignoringTheirScale = new TreeSet<>();

  /** Takes the benchmarks of one cell, and the metrics that its meters can give them. */
  synchronized void add(Cell cell, List<Subject> benchmarks, List<Metric> possible) {
    boolean isScaled = false;
    for (Subject benchmark : benchmarks) {
      declarations.addAll(benchmark.declared());
      isScaled |= benchmark.declared().stream().anyMatch(each -> each.operations() > 1);
      for (Metric metric : DeclaredMetrics.chosenBy(benchmark.declared()))
        if (!possible.contains(metric))
          outOfReachByTarget
              .computeIfAbsent(cell.target().id(), unused -> new TreeSet<>())
              .add(metric.id());
    }
    if (isScaled && BenchmarkModule.ignoresItsScale(cell.benchmark().program()))
      ignoringTheirScale.add(cell.benchmark().name());
  }

  synchronized List<String> lines() {
    List<String> lines = new ArrayList<>(DeclaredMetrics.notesOn(declarations));
    outOfReachByTarget.forEach(
        (target, metrics) ->
            lines.add(
                "The suite's %s cannot be measured on %s."
                    .formatted(String.join(", ", metrics), target)));
    for (String name : ignoringTheirScale)
      lines.add(
          name
              + " has a scalingFactor and never uses scaledIterations. Its figures are divided by"
              + " that factor all the same.");
    return lines;
  }
}
