package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.ToolchainNames;
import dev.swiftmark.harness.series.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The figures that differ between targets, side by side. */
final class TargetSummary {
  private static final Set<Metric> METRICS =
      Set.of(Metric.LAUNCH, Metric.TIME, Metric.INSTRUCTIONS, Metric.SIZE, Metric.SIZE_DEPLOYED);

  private TargetSummary() {}

  static String render(List<Result> all) {
    List<Result> results =
        all.stream().filter(result -> METRICS.contains(result.metric())).toList();
    List<String> targets =
        results.stream().map(each -> each.configuration().place()).distinct().toList();
    if (targets.size() < 2 || results.stream().noneMatch(Result::measured)) return "";
    ToolchainNames toolchains = ToolchainNames.in(results);
    boolean severalBuilds =
        results.stream().map(each -> build(each, toolchains)).distinct().count() > 1;
    Map<List<String>, List<Result>> rows =
        results.stream()
            .collect(
                groupingBy(
                    each ->
                        List.of(
                            each.benchmark() + (severalBuilds ? build(each, toolchains) : ""),
                            each.metric().id()),
                    LinkedHashMap::new,
                    toList()));

    Table table =
        new Table(2)
            .add(Stream.concat(Stream.of("Targets side by side", ""), targets.stream()).toList());
    rows.forEach(
        (names, row) -> {
          Optional<Result> base = row.stream().filter(Result::measured).findFirst();
          if (base.isEmpty()) return;
          List<String> cells = new ArrayList<>(names);
          for (String target : targets) {
            cells.add(
                row.stream()
                    .filter(each -> each.configuration().place().equals(target))
                    .findFirst()
                    .map(each -> cell(each, base.get()))
                    .orElse(""));
          }
          table.add(cells);
        });
    return table
        + "Ratios are to the row's first figure; ~ marks one whose interval overlaps it.\n";
  }

  private static String build(Result result, ToolchainNames toolchains) {
    return " " + toolchains.brief(result.toolchain()) + " " + result.optimization();
  }

  private static String cell(Result result, Result base) {
    if (!result.measured()) return result.status().toString();
    // Beside times, a board's launch needs its unit.
    boolean instructions = result.metric() == Metric.LAUNCH && result.unit() == Unit.COUNT;
    String figure = Scale.brief(result.unit(), result.value()) + (instructions ? " instr." : "");
    if (result.target().equals(base.target()) && result.runner().equals(base.runner()))
      return figure;
    if (base.value() == 0 || result.value() == 0 || result.unit() != base.unit()) return figure;
    double ratio = result.value() / base.value();
    boolean overlaps =
        result.error() != null
            && base.error() != null
            && Math.abs(result.value() - base.value()) <= result.error() + base.error();
    String digits = new BigDecimal(ratio, new MathContext(ratio >= 100 ? 3 : 2)).toPlainString();
    return figure + " (" + (overlaps ? "~" : "") + digits + "x)";
  }
}
