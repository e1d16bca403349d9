package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A run as a table with JMH's columns, then what a reader must not miss. */
final class TextReport {
  static final String AT_LEAST = "at-least";

  private TextReport() {}

  static String render(Run run) {
    List<Result> measured = run.results().stream().filter(Result::measured).toList();
    return Stream.of(
            heading(run),
            table(measured),
            GrowthReport.render(measured),
            notes(measured),
            TypeCheckReport.render(measured),
            TargetSummary.render(run.results()),
            ClaimReport.render(run.claims()),
            Failures.render(run.results()))
        .filter(section -> !section.isEmpty())
        .collect(joining("\n"));
  }

  private static String heading(Run run) {
    return facts(run).stream().map(line -> "# " + Table.printable(line) + "\n").collect(joining());
  }

  static List<String> facts(Run run) {
    List<String> lines = new ArrayList<>(List.of("Run: " + run.id()));
    if (run.shard() != null) lines.add("Shard: " + run.shard());
    if (!run.complete()) lines.add(Failures.INCOMPLETE);
    for (Machine machine : run.machines()) {
      lines.add("Machine: " + machine.description());
    }
    for (Toolchain.Identity toolchain : run.toolchains()) {
      lines.add(
          "Toolchain: "
              + toolchain.selector()
              + ", "
              + toolchain.version()
              + (toolchain.assertions() ? " +assertions" : ""));
    }
    lines.addAll(words("Flags", run, result -> result.configuration().flags()));
    lines.addAll(words("Arguments", run, result -> result.configuration().args()));
    lines.addAll(words("Given", run, result -> run.source().givenTo(result.series()).options()));
    if (run.results().stream().anyMatch(result -> result.error() != null)) {
      lines.add(
          "Timings are warm: each discards a trial run. Cnt is forks, and Error is half the 99.9%"
              + " interval over their means.");
    }
    return lines;
  }

  /** The programs are named where they do not all have the same words. */
  private static List<String> words(String title, Run run, Function<Result, List<String>> wordsOf) {
    Map<List<String>, Set<String>> programs = new LinkedHashMap<>();
    for (Result result : run.results())
      programs
          .computeIfAbsent(wordsOf.apply(result), unused -> new LinkedHashSet<>())
          .add(result.series().program());
    return programs.entrySet().stream()
        .filter(each -> !each.getKey().isEmpty())
        .map(
            each ->
                title
                    + (programs.size() == 1 ? "" : " (" + String.join(", ", each.getValue()) + ")")
                    + ": "
                    + Command.of(each.getKey()).pasteable())
        .toList();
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
    return table.toString();
  }

  private static String label(Result result) {
    return result.benchmark() + ":" + result.metric();
  }

  static String notes(List<Result> results) {
    return note(results, Result.Detail.NOTHING_RAN.key(), Failures.NOTHING_RAN + ": ")
        + note(
            results,
            "nearEmptyLoop",
            "About as fast as an empty loop, so the work may have been optimized away (see"
                + " blackHole and opaque): ")
        + note(
            results,
            "noisy",
            "Counts that differ from run to run, as with threads, and are shown with their error:"
                + " ")
        + BlockNotes.render(results)
        + results.stream()
            .filter(result -> result.inDoubt() > 0)
            .map(TextReport::doubt)
            .collect(joining());
  }

  private static String doubt(Result result) {
    return Table.printable(
            "In doubt: %s on %s (%s %s) may be as much as %s. The scan cannot tell whether the rest has leaked."
                .formatted(
                    label(result),
                    result.configuration().place(),
                    result.toolchain(),
                    result.optimization(),
                    Scale.exactly(result.unit(), result.value() + result.inDoubt())))
        + "\n";
  }

  private static String note(List<Result> results, String flag, String text) {
    List<String> names =
        results.stream()
            .filter(result -> result.details().containsKey(flag))
            .map(Result::benchmark)
            .distinct()
            .toList();
    return names.isEmpty() ? "" : text + Table.printable(String.join(", ", names)) + "\n";
  }
}
