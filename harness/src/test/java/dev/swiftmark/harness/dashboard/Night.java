package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.Toolchain;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Builds a made-up night, one result at a time. */
final class Night {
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

  private final int number;
  private final List<Result> results = new ArrayList<>();

  Night(int number) {
    this.number = number;
  }

  Night exact(String benchmark, String metric, String unit, double score) {
    return add(benchmark, metric, unit, Status.OK, score, null, List.of(), null);
  }

  Night sampled(String benchmark, String metric, String unit, double... forks) {
    List<List<Double>> samples = Arrays.stream(forks).mapToObj(List::of).toList();
    var statistics = Forks.statistics(samples);
    double error = statistics.getMeanErrorAt(Forks.CONFIDENCE);
    return add(benchmark, metric, unit, Status.OK, statistics.getMean(), error, samples, null);
  }

  Night stopped(String benchmark, String metric, String unit, Status status, String reason) {
    return add(benchmark, metric, unit, status, null, null, List.of(), reason);
  }

  private Night add(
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
            benchmark,
            toolchain,
            target,
            "local",
            "O",
            metric,
            unit,
            status,
            score,
            error,
            samples,
            reason,
            lane + cpu,
            method,
            List.of(),
            List.of(),
            error == null ? null : reference,
            details));
    return this;
  }

  Run run() {
    Instant time = Instant.parse("2020-01-01T03:00:00Z").plus(Duration.ofDays(number));
    return new Run(
        Run.SCHEMA,
        Run.newId(time),
        time.toString(),
        complete,
        null,
        List.of(new Machine(lane + cpu, cpu, 2, "os", lane)),
        results.stream()
            .map(Result::toolchain)
            .distinct()
            .map(name -> new Toolchain.Identity(name, version, "", false, "", version, Map.of()))
            .toList(),
        new Run.Source(null, sources),
        results,
        List.of());
  }
}
