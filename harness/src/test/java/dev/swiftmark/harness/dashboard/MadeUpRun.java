package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.Toolchain;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds a made-up night, one result at a time. */
final class MadeUpRun {
  String toolchain = "main";
  String version = "6.2";
  String target = "linux-static";
  String method = "made up";
  String cpu = "cpu";
  String lane;
  boolean complete = true;
  Map<String, String> sources = Map.of();
  Map<String, Object> details = Map.of();
  Result.Reference reference;
  Duration delay = Duration.ZERO;
  String commit;
  Boolean dirty;
  String repository;
  String origin = "";
  String level = "O";
  String parameter;

  /** By toolchain, for those that differ from {@link #version}. */
  final Map<String, String> versions = new HashMap<>();

  private final int number;
  private final List<Result> results = new ArrayList<>();

  MadeUpRun(int number) {
    this.number = number;
  }

  MadeUpRun exact(String benchmark, String metric, String unit, double score) {
    return add(benchmark, metric, unit, Status.OK, score, null, List.of(), null);
  }

  MadeUpRun sampled(String benchmark, String metric, String unit, double... forks) {
    List<List<Double>> samples = Arrays.stream(forks).mapToObj(List::of).toList();
    var statistics = Forks.statistics(samples);
    double error = statistics.getMeanErrorAt(Forks.CONFIDENCE);
    return add(benchmark, metric, unit, Status.OK, statistics.getMean(), error, samples, null);
  }

  MadeUpRun stopped(String benchmark, String metric, String unit, Status status, String reason) {
    return add(benchmark, metric, unit, status, null, null, List.of(), reason);
  }

  private MadeUpRun add(
      String benchmark,
      String metric,
      String unit,
      Status status,
      Double score,
      Double error,
      List<List<Double>> samples,
      String reason) {
    results.add(
        new Result(
            new Series(
                benchmark,
                null,
                parameter,
                Configuration.of(toolchain, target, "local", level),
                Metric.named(metric)),
            Runs.unit(unit),
            status,
            score,
            error,
            samples,
            reason,
            false,
            lane + cpu,
            Method.of(method),
            null,
            Map.of(),
            error == null ? null : reference,
            List.of(),
            details));
    return this;
  }

  Run run() {
    Instant time = Instant.parse("2020-01-01T03:00:00Z").plus(Duration.ofDays(number)).plus(delay);
    Run run =
        Run.of(
            time,
            List.of(new Machine(lane + cpu, cpu, 2, "os", lane)),
            results.stream()
                .map(Result::toolchain)
                .distinct()
                .map(
                    name ->
                        new Toolchain.Identity(
                            name,
                            versions.getOrDefault(name, version),
                            "",
                            false,
                            origin,
                            version,
                            Map.of()))
                .toList(),
            Run.Source.of(commit, dirty, sources).in(repository),
            results);
    return complete ? run : run.interrupted();
  }
}
