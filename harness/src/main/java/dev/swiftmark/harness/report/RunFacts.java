package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.report.Axes.Axis;
import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Folding;
import dev.swiftmark.toolchains.host.Command;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What holds for a whole run, and so heads its report. */
final class RunFacts {
  private static final String HOW_TO_READ_TIMINGS =
      "Timings are warm: each discards a trial run. Cnt is forks, and Error is half the 99.9%"
          + " interval over their means.";

  private static final String FURTHER = "#   ";

  private RunFacts() {}

  /** As JMH begins its output. */
  static String heading(List<String> facts, Paint paint) {
    StringBuilder text = new StringBuilder();
    for (String fact : facts) {
      Style style = fact.equals(Failures.INCOMPLETE) ? Style.RED : Style.FAINT;
      String start = "# ";
      for (String piece : Folding.within(Table.printable(fact), Folding.WIDTH - FURTHER.length())) {
        text.append(paint.in(style, start + piece)).append('\n');
        start = FURTHER;
      }
    }
    return text.toString();
  }

  /** With the targets and levels, which the short tables name only where rows differ in them. */
  static List<String> withPlaces(Run run) {
    Axes axes = Axes.of(run.results());
    return facts(
        run,
        run.results().isEmpty()
            ? List.of()
            : List.of(
                axes.values(Axis.LEVEL).stream().collect(joining(", -", "Built at -", " for "))
                    + String.join(", ", axes.values(Axis.TARGET))));
  }

  static List<String> of(Run run) {
    return facts(run, List.of());
  }

  private static List<String> facts(Run run, List<String> places) {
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
    lines.addAll(places);
    lines.addAll(words("Flags", run, result -> result.configuration().flags()));
    lines.addAll(words("Arguments", run, result -> result.configuration().args()));
    lines.addAll(words("Given", run, result -> run.source().givenTo(result.series()).options()));
    lines.addAll(onTimings(run));
    return lines;
  }

  /** How to read the table of timings, if there is one. */
  static List<String> onTimings(Run run) {
    if (run.results().stream().noneMatch(result -> result.error() != null)) return List.of();
    long setAside =
        run.results().stream()
            .mapToLong(result -> result.detail(Result.Detail.FORKS_SET_ASIDE).orElse(0))
            .sum();
    if (setAside == 0) return List.of(HOW_TO_READ_TIMINGS);
    return List.of(
        HOW_TO_READ_TIMINGS,
        "Cnt and the scores leave out %d %s that ran while the machine was off its best pace."
            .formatted(setAside, setAside == 1 ? "fork" : "forks"));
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
}
