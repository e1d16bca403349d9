package dev.swiftmark.harness.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.Folding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/** What was not measured, with each reason said once. */
public final class Failures {
  public static final String INCOMPLETE =
      "INCOMPLETE: this run was interrupted or lacks a shard, and is unfit as a baseline.";

  public static final String NOTHING_RAN =
      "Nothing ran but the runtime, for want of top-level code, @main or a benchmark block";

  private static final int MOST_NAMES = 5;

  /** What one benchmark lacks for one reason. Benchmarks that agree in it share a paragraph. */
  private record Gap(Status status, String where, String reason, String metrics) {}

  private Failures() {}

  public static String render(List<Result> results) {
    return render(results, Paint.NONE);
  }

  static String render(List<Result> results, Paint paint) {
    Axes axes = Axes.of(results);
    Map<Gap, List<Result>> gaps = new LinkedHashMap<>();
    for (List<Result> group :
        Entries.grouped(
            results.stream().filter(result -> !result.measured()).toList(),
            each -> List.of(each.benchmark(), each.status(), requireNonNull(each.reason()))))
      gaps.computeIfAbsent(gapOf(group, axes), unused -> new ArrayList<>()).add(group.get(0));
    return gaps.entrySet().stream()
        .map(each -> describe(each.getKey(), each.getValue(), paint))
        .collect(joining("\n"));
  }

  private static Gap gapOf(List<Result> group, Axes axes) {
    StringJoiner where = new StringJoiner("; ");
    for (List<Result> cells :
        Entries.grouped(group, each -> List.of(each.toolchain(), each.optimization())))
      where.add(
          "%s (%s %s)"
              .formatted(
                  distinct(cells, each -> each.configuration().place()),
                  axes.brief(Axes.Axis.TOOLCHAIN, cells.get(0).toolchain()),
                  cells.get(0).optimization()));
    return new Gap(
        group.get(0).status(),
        where.toString(),
        requireNonNull(group.get(0).reason()),
        distinct(group, each -> each.metric().id()));
  }

  private static String describe(Gap gap, List<Result> benchmarks, Paint paint) {
    boolean failed = benchmarks.get(0).failed();
    // Each benchmark that fails is named, and so is each program.
    String names =
        Entries.grouped(benchmarks, each -> each.series().program()).stream()
            .map(
                its ->
                    failed || its.size() <= MOST_NAMES
                        ? distinct(its, Result::benchmark)
                        : its.get(0).benchmark() + " and " + (its.size() - 1) + " more blocks")
            .collect(joining(", "));
    return paint.line(
            failed ? Style.RED : Style.YELLOW, names + ": " + gap.status() + " on " + gap.where())
        + Folding.fit(indented(gap.reason()) + indented("Not measured: " + gap.metrics()));
  }

  private static String distinct(List<Result> results, Function<Result, String> name) {
    return results.stream().map(name).distinct().collect(joining(", "));
  }

  public static String indented(String text) {
    return text.lines()
        .map(line -> ("    " + Table.printable(line)).stripTrailing() + "\n")
        .collect(joining());
  }
}
