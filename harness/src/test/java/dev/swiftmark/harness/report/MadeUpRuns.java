package dev.swiftmark.harness.report;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Runs of awkward shapes. Every benchmark's name ends in a mark of its own, such as "#12;". */
final class MadeUpRuns {
  private static final List<String> WORDS =
      List.of(
          "sort",
          "Fields[name]-miss-N=8",
          "解析器",
          "🐕",
          "e\u0301",
          "\u001b[2J",
          "a b",
          "|*<",
          "\u202e");
  private static final List<String> TOOLCHAINS =
      List.of(
          "6.3.1",
          "debian:trixie",
          "/home/a/" + "very-long-folder/".repeat(4) + "swift-" + "9".repeat(60));
  private static final List<String> TARGETS =
      List.of(
          "linux-dynamic",
          "linux-static-stdlib",
          "linux-static",
          "wasm-embedded",
          "embedded-cortex-m4",
          "板".repeat(30));
  private static final List<String> LEVELS = List.of("O", "Osize", "Onone");

  private final Random random;
  private int marks;

  MadeUpRuns(long seed) {
    random = new Random(seed);
  }

  Run run() {
    List<Configuration> cells = new ArrayList<>();
    List<String> targets = some(TARGETS);
    List<String> levels = random.nextInt(3) == 0 ? some(LEVELS) : List.of("O");
    for (String toolchain : some(TOOLCHAINS))
      for (String level : levels)
        for (String target : targets)
          cells.add(Configuration.of(toolchain, target, "local", level));
    List<Metric> metrics = some(List.of(Metric.values()));
    List<Result> results = new ArrayList<>();
    for (int programs = 1 + random.nextInt(3); programs > 0; programs--) {
      String program = "Benchmarks/" + name();
      results.addAll(benchmark(program, null, cells, metrics));
      for (int blocks = random.nextInt(1 + 24 / cells.size()); blocks > 0; blocks--)
        results.addAll(benchmark(program, name(), cells, metrics));
    }
    return Runs.of(results.toArray(Result[]::new));
  }

  /** The same series, with some figures doubled. */
  Run changed(Run run) {
    return run.withResults(
        run.results().stream()
            .map(
                each ->
                    each.measured() && random.nextInt(4) == 0
                        ? measured(each.series(), each.unit(), 2 * each.value())
                        : each)
            .toList());
  }

  private List<Result> benchmark(
      String program, @Nullable String block, List<Configuration> cells, List<Metric> metrics) {
    List<Result> results = new ArrayList<>();
    for (Metric metric : metrics) {
      Unit unit = block == null ? metric.usualUnit() : metric.usualUnit().perOperation();
      double usual = figure();
      boolean differs = random.nextInt(4) == 0;
      for (Configuration cell : cells) {
        Series series = new Series(program, block, cell, metric);
        int luck = random.nextInt(40);
        if (luck == 0) results.add(Result.of(series, unit, failure(), Runs.MACHINE.id()));
        else if (luck > 1) results.add(measured(series, unit, differs ? figure() : usual));
      }
    }
    return results;
  }

  static Result measured(Series series, Unit unit, double value) {
    Figure figure =
        series.metric().isTiming()
            ? Runs.sampled(value, value * 1.01, value * 0.99, value, value)
            : Figure.exact(value);
    return Runs.result(series, unit, figure, Map.of());
  }

  private double figure() {
    return random.nextInt(3) == 0 ? 0 : Math.floor(Math.pow(10, 12 * random.nextDouble()));
  }

  private NotMeasured failure() {
    Status status =
        List.of(Status.FAILED, Status.TIMEOUT, Status.UNSUPPORTED).get(random.nextInt(3));
    return new NotMeasured(status, "It says " + name() + " " + name());
  }

  private String name() {
    StringBuilder name = new StringBuilder();
    for (int words = random.nextInt(random.nextInt(4) == 0 ? 40 : 4); words > 0; words--)
      name.append(WORDS.get(random.nextInt(WORDS.size())));
    return name + "#" + marks++ + ";";
  }

  private <T> List<T> some(List<T> all) {
    double share = random.nextDouble();
    List<T> some = all.stream().filter(each -> random.nextDouble() < share).toList();
    return some.isEmpty() ? all.subList(0, 1) : some;
  }
}
