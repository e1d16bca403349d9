package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A run with a row for each result, in JMH's columns. A row is never folded, so scripts can read
 * it.
 */
final class JmhReport {
  private static final String AT_LEAST = "at-least";
  private static final int ANY_WIDTH = 1 << 20;

  private JmhReport() {}

  static String render(Run run) {
    List<Result> measured = run.results().stream().filter(Result::measured).toList();
    return Stream.of(
            RunFacts.heading(RunFacts.of(run), Paint.NONE),
            table(measured),
            GrowthReport.render(measured),
            RunNotes.whole(measured),
            TypeCheckReport.render(measured),
            TargetSummary.render(run.results()),
            ClaimReport.render(run.claims(), Paint.NONE),
            Failures.render(run.results()))
        .filter(section -> !section.isEmpty())
        .collect(joining("\n"));
  }

  private static String table(List<Result> results) {
    if (results.isEmpty()) return "";
    // One unit for the rows that are read against each other.
    Map<String, Double> smallest = new HashMap<>();
    results.forEach(
        result -> smallest.merge(label(result) + result.unit(), result.value(), Math::min));
    boolean anyParameter = results.stream().anyMatch(result -> result.series().parameter() != null);
    List<String> head =
        new ArrayList<>(
            List.of(
                "Benchmark",
                "(toolchain)",
                "(target)",
                "(opt)",
                "Mode",
                "Cnt",
                "Score",
                "",
                "Error",
                "Units"));
    if (anyParameter) head.add(1, "(parameter)");
    Table table = new Table(1).add(head);
    for (Result result : results) {
      Double error = result.error();
      // An exact figure keeps every digit.
      Scale scale =
          Scale.toFit(
              result.unit(),
              error == null ? 0 : smallest.getOrDefault(label(result) + result.unit(), 0.0));
      boolean whole = error == null && result.value() == Math.rint(result.value());
      List<String> row =
          new ArrayList<>(
              List.of(
                  label(result),
                  result.toolchain(),
                  result.configuration().place(),
                  result.optimization(),
                  error != null ? JmhJson.mode(result) : result.inDoubt() > 0 ? AT_LEAST : "exact",
                  error == null ? "" : String.valueOf(result.samples().size()),
                  scale.number(result.value(), whole ? 0 : 3),
                  error == null ? "" : "±",
                  error == null ? "" : scale.number(Math.max(error, scale.size() / 1000), 3),
                  scale.unit()));
      if (anyParameter) row.add(1, Objects.requireNonNullElse(result.series().parameter(), "N/A"));
      table.add(row);
    }
    return table.within(ANY_WIDTH);
  }

  private static String label(Result result) {
    return result.benchmark() + ":" + result.metric();
  }
}
