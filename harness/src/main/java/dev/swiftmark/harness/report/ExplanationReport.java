package dev.swiftmark.harness.report;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.ToolchainNames;
import dev.swiftmark.toolchains.base.Folding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Explanations and changes as text, and explanations as JSON. */
public final class ExplanationReport {
  private ExplanationReport() {}

  /** A failure that many cells share is given in full once. */
  public static String render(List<Explanation> explanations) {
    StringJoiner text = new StringJoiner("\n");
    Set<String> told = new HashSet<>();
    var toolchains = ToolchainNames.among(explanations.stream().map(Explanation::configuration));
    for (Explanation each : explanations) {
      String title = each.benchmark() + " on " + toolchains.label(each.configuration());
      List<String> parts = new ExplanationText(each, false).tables();
      for (Explanation.Gap gap : each.gaps())
        parts.add(
            told.add(gap.reason())
                ? gap(gap)
                : "Not explained (" + gap.status() + "), as above.\n");
      text.add(section(title + (each.block() == null ? "" : ", per operation"), parts));
    }
    return text.toString();
  }

  /**
   * It leaves out each failure that the comparison has already told, and each change with no more.
   */
  static List<String> render(List<Change> changes, Collection<String> remarks) {
    List<String> told = new ArrayList<>(remarks);
    List<String> sections = new ArrayList<>();
    for (Change change : changes) {
      Explanation difference = change.difference();
      List<String> parts = new ExplanationText(difference, true).tables();
      for (Explanation.Gap gap : difference.gaps()) {
        if (told.stream().noneMatch(remark -> remark.contains(gap.reason()))) parts.add(gap(gap));
        told.add(gap.reason());
      }
      String subject = difference.benchmark() + " on " + difference.configuration().target();
      if (!parts.isEmpty()) sections.add(section("What changed in " + subject, parts));
    }
    return sections;
  }

  public static String gaps(List<Explanation> explanations) {
    return explanations.stream()
        .flatMap(
            each ->
                each.gaps().stream()
                    .map(gap -> Table.printable(each.benchmark()) + ": " + gap(gap)))
        .distinct()
        .collect(Collectors.joining());
  }

  public static String json(List<Explanation> explanations) {
    return Json.write(
        Map.of("explanations", explanations.stream().map(ExplanationReport::fields).toList()), 4);
  }

  /** What is empty is left out. */
  private static Map<String, Object> fields(Explanation explanation) {
    Configuration configuration = explanation.configuration();
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("benchmark", explanation.benchmark());
    fields.put("toolchain", configuration.toolchain());
    fields.put("target", configuration.target());
    fields.put("runner", configuration.runner());
    fields.put("optimization", configuration.optimization());
    if (!explanation.totals().isEmpty()) fields.put("totals", explanation.totals());
    if (explanation.samples() != null) fields.put("samples", explanation.samples());
    for (Breakdown each : explanation.breakdowns())
      if (!each.allRows().isEmpty()) fields.put(each.kind().toString(), each.flatRows());
    if (!explanation.functions().isEmpty()) fields.put("functions", explanation.functions());
    if (!explanation.paths().paths().isEmpty()) fields.put("paths", explanation.paths());
    if (!explanation.gaps().isEmpty()) fields.put("gaps", explanation.gaps());
    return fields;
  }

  private static String section(String title, List<String> parts) {
    return Folding.fit("# " + Table.printable(title) + "\n\n" + String.join("\n", parts));
  }

  private static String gap(Explanation.Gap gap) {
    return "Not explained (" + gap.status() + "):\n" + Failures.indented(gap.reason());
  }
}
