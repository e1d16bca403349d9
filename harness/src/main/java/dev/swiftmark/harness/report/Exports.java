package dev.swiftmark.harness.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.host.Command;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.csv.CsvMapper;

/** A run for other tools. Each cell and metric is a series with a name of its own. */
final class Exports {
  private static final List<String> COLUMNS =
      List.of(
          "benchmark",
          "toolchain",
          "target",
          "runner",
          "optimization",
          "flags",
          "args",
          "metric",
          "unit",
          "status",
          "score",
          "error",
          "reason");
  private static final int LONGEST_BENCHER_NAME = 1024;

  private Exports() {}

  static String csv(Run run) {
    List<List<String>> rows = new ArrayList<>(List.of(COLUMNS));
    for (Result each : run.results()) {
      List<String> row = new ArrayList<>();
      Stream.of(
              each.benchmark(),
              each.toolchain(),
              each.target(),
              each.runner(),
              each.optimization(),
              words(each.configuration().flags()),
              words(each.configuration().args()),
              each.metric().id(),
              each.unit().toString(),
              each.status().toString())
          .forEach(text -> row.add(inert(text)));
      row.addAll(
          List.of(
              number(each.score()),
              number(each.error()),
              inert(Objects.requireNonNullElse(each.reason(), ""))));
      rows.add(row);
    }
    return new CsvMapper().writeValueAsString(rows);
  }

  /** A spreadsheet takes a cell that begins with one of these for a formula. */
  private static String inert(String text) {
    return text.matches("(?s)\\s*[=+@-].*|[\\t\\r].*") ? "'" + text : text;
  }

  private static String number(@Nullable Double value) {
    return value == null ? "" : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  /** Bencher's format has no units: they are those of the run file. */
  static String bmf(Run run) {
    ObjectNode all = JsonMapper.shared().createObjectNode();
    for (Result result : measured(run)) {
      ObjectNode figure =
          all.withObjectProperty(shortened(name(result))).putObject(result.metric().id());
      figure.put("value", result.value());
      if (result.error() != null)
        figure
            .put("lower_value", result.value() - result.error())
            .put("upper_value", result.value() + result.error());
    }
    return Json.write(all, 1);
  }

  private static String shortened(String name) {
    if (name.getBytes(UTF_8).length <= LONGEST_BENCHER_NAME) return name;
    return name.substring(0, name.offsetByCodePoints(0, 200))
        + " "
        + new Digest().add(name).finish();
  }

  /** What github-action-benchmark reads as customSmallerIsBetter. */
  static String githubBenchmark(Run run) {
    ArrayNode all = JsonMapper.shared().createArrayNode();
    for (Result result : measured(run)) {
      ObjectNode entry = all.addObject().put("name", name(result) + " " + result.metric());
      entry.put("unit", result.unit().toString()).put("value", result.value());
      if (result.error() != null) entry.put("range", "± " + Scale.exactly(result.error()));
    }
    return Json.write(all, 1);
  }

  private static List<Result> measured(Run run) {
    return run.results().stream().filter(Result::measured).toList();
  }

  private static String name(Result result) {
    Configuration cell = result.configuration();
    String arguments = cell.args().isEmpty() ? "" : " -- " + words(cell.args());
    return result.benchmark()
        + " ("
        + (cell.label() + " " + words(cell.flags())).strip()
        + arguments
        + ")";
  }

  private static String words(List<String> words) {
    return Command.of(words).pasteable();
  }
}
