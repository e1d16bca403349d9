package dev.swiftmark.harness.results;

import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.UserError;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Made-up runs for tests. */
public final class Runs {
  public static final Machine MACHINE = new Machine("m", "cpu", 2, "Ubuntu 24.04.1", null);

  private Runs() {}

  public static Series series(String benchmark, String target, String metric) {
    return new Series(
        benchmark, null, Configuration.of("6.2", target, "local", "O"), Metric.named(metric));
  }

  public static Result result(Series series, Unit unit, Figure figure, Map<String, ?> details) {
    return Result.of(series, unit, figure, MACHINE.id(), Method.of("made up"), details);
  }

  public static Result result(
      String benchmark,
      String target,
      String metric,
      String unit,
      double score,
      List<List<Double>> samples) {
    Figure figure =
        samples.isEmpty()
            ? Figure.exact(score)
            : new Figure(score, Figure.sampled(samples).error(), samples);
    return result(series(benchmark, target, metric), unit(unit), figure, Map.of());
  }

  public static Unit unit(String symbol) {
    return UserError.pick("unit", symbol, List.of(Unit.values()), Unit::toString);
  }

  public static Figure sampled(double... forks) {
    return Figure.sampled(Arrays.stream(forks).mapToObj(List::of).toList());
  }

  public static Result timing(String benchmark, String target, double... forks) {
    return result(series(benchmark, target, "launch"), Unit.NANOSECONDS, sampled(forks), Map.of());
  }

  public static Result count(String benchmark, String metric, double score) {
    return result(benchmark, "t", metric, "count", score, List.of());
  }

  /** Leaks of which the scan could not settle some more. */
  public static Result leaks(String benchmark, double certain, double inDoubt) {
    return result(
        series(benchmark, "t", "leaks"),
        Unit.COUNT,
        Figure.exact(certain),
        Map.of(Result.Detail.IN_DOUBT.key(), inDoubt));
  }

  public static Result failed(String benchmark, String metric) {
    return Result.of(
        series(benchmark, "t", metric),
        Unit.COUNT,
        new NotMeasured(Status.FAILED, "It crashed."),
        MACHINE.id());
  }

  public static Run of(Result... results) {
    return of(MACHINE, Map.of(), results);
  }

  /** The machine must have the id of {@link #MACHINE}. */
  public static Run of(Machine machine, Map<String, String> hashes, Result... results) {
    return Run.of(
        Instant.ofEpochMilli(System.currentTimeMillis()),
        List.of(machine),
        List.of(),
        Run.Source.of(null, null, hashes),
        List.of(results));
  }

  public static Machine machine(String cpu, String os) {
    return new Machine(MACHINE.id(), cpu, MACHINE.cores(), os, null);
  }

  /** The run as it is after its file was edited. */
  public static Run edited(Run run, String regex, String replacement) {
    return JsonMapper.shared()
        .readValue(RunFiles.toJson(run).replaceAll(regex, replacement), Run.class);
  }
}
