package dev.swiftmark.harness.report;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/** Explanations as text and as JSON. In text, a long table is cut short with a row for the rest. */
public final class ExplanationReport {
  private static final int MOST_ROWS = 20;
  private static final int WIDEST_TEXT = 110;

  private ExplanationReport() {}

  public static String render(List<Explanation> explanations) {
    StringJoiner text = new StringJoiner("\n");
    for (Explanation each : explanations) {
      String title = each.benchmark() + " on " + each.configuration().label();
      text.add(section(title + (each.block() == null ? "" : ", per operation"), each, false));
    }
    return text.toString();
  }

  static String render(Change change) {
    Explanation difference = change.difference();
    return section(
        "What changed in " + difference.benchmark() + " on " + difference.configuration().target(),
        difference,
        true);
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
    for (Breakdown each : explanation.breakdowns())
      if (!each.allRows().isEmpty()) fields.put(each.kind().toString(), each.flatRows());
    if (!explanation.gaps().isEmpty()) fields.put("gaps", explanation.gaps());
    return fields;
  }

  private static String section(String title, Explanation explanation, boolean signed) {
    StringJoiner text = new StringJoiner("\n").add("# " + Table.printable(title) + "\n");
    for (Breakdown each : explanation.breakdowns()) {
      boolean noLeaks = each.kind() == Breakdown.Kind.LEAKS && each.allRows().isEmpty();
      text.add(noLeaks ? "Nothing leaks.\n" : table(each, signed));
    }
    for (Explanation.Gap gap : explanation.gaps())
      text.add("Not explained (" + gap.status() + "):\n" + Failures.indented(gap.reason()));
    return text.toString();
  }

  /** Columns of numbers, then one of text; the last row is their sum. */
  private static String table(Breakdown breakdown, boolean signed) {
    List<Metric> metrics = List.copyOf(breakdown.total().metrics());
    List<String> headings = new ArrayList<>();
    metrics.forEach(metric -> headings.add(heading(metric)));
    headings.add(breakdown.kind().heading());
    Table table = new Table(0).withRaggedEnd().add(headings);
    BiConsumer<List<Row>, String> add =
        (summed, text) -> {
          List<String> cells = new ArrayList<>();
          for (Metric metric : metrics)
            cells.add(number(summed.stream().mapToDouble(row -> row.figure(metric)).sum(), signed));
          cells.add(
              text.length() > WIDEST_TEXT ? text.substring(0, WIDEST_TEXT - 3) + "..." : text);
          table.add(cells);
        };
    List<Row> rows = breakdown.allRows();
    rows.stream()
        .limit(MOST_ROWS)
        .forEach(row -> add.accept(List.of(row), String.join("  ", row.labels().values())));
    if (rows.size() > MOST_ROWS)
      add.accept(rows.subList(MOST_ROWS, rows.size()), "(the rest; --format json has more)");
    add.accept(rows, "total");
    return table.toString();
  }

  private static String heading(Metric metric) {
    return switch (metric) {
      case SIZE -> "Bytes";
      case LEAKS -> "Leaked";
      default -> Character.toUpperCase(metric.id().charAt(0)) + metric.id().substring(1);
    };
  }

  private static String number(double value, boolean signed) {
    return (signed && value > Figures.NEGLIGIBLE ? "+" : "") + Scale.exactly(value);
  }
}
