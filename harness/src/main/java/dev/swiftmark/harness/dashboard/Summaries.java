package dev.swiftmark.harness.dashboard;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Metric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * Writes the summaries by group of a lane's latest run. Stored checks leave out what is unchanged,
 * so each pair is set side by side again, for its ratios alone.
 */
record Summaries(Site site, Rules rules, IntFunction<String> groupOfSeries) {
  /**
   * A pair of runs or of toolchains that has a file for each of these metrics.
   *
   * @param title as the overview words it
   */
  record Listed(String title, List<Metric> metrics) {}

  /** Takes earlier runs by their titles. */
  List<Listed> write(ShownRun shown, Map<String, Run> bases) throws IOException {
    List<Listed> listed = new ArrayList<>();
    for (Map.Entry<String, Run> base : bases.entrySet())
      write(shown, base.getKey(), base.getValue(), shown.run(), listed);
    for (ToolchainCheck.Sides sides : ToolchainCheck.pairsOf(shown.run()))
      write(shown, sides.title(), sides.base(), sides.candidate(), listed);
    return listed;
  }

  private void write(ShownRun shown, String title, Run base, Run candidate, List<Listed> listed)
      throws IOException {
    Pairing pairing = Pairing.ofStored(base, candidate, Set.of(), rules.renames());
    Map<Metric, List<Comparison>> byMetric =
        new Judge(base, candidate, pairing, rules.thresholds(), new Judge.Apart(new History()))
            .comparisons().stream().collect(groupingBy(Comparison::metric, TreeMap::new, toList()));
    List<Metric> metrics = new ArrayList<>();
    for (Map.Entry<Metric, List<Comparison>> each : byMetric.entrySet()) {
      List<GroupSummary> rows = GroupSummary.of(each.getValue(), shown, groupOfSeries);
      if (rows.isEmpty()) continue;
      metrics.add(each.getKey());
      site.data(
          "groups/" + shown.heading().number() + "-" + listed.size() + "-" + each.getKey(), rows);
    }
    if (!metrics.isEmpty()) listed.add(new Listed(title, metrics));
  }
}
