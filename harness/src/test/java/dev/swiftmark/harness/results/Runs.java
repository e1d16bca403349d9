package dev.swiftmark.harness.results;

import dev.swiftmark.targets.Status;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Made-up runs for tests. */
public final class Runs {
  private Runs() {}

  public static Result result(
      String benchmark,
      String target,
      String metric,
      String unit,
      double score,
      List<List<Double>> samples) {
    Double error =
        samples.isEmpty() ? null : Forks.statistics(samples).getMeanErrorAt(Forks.CONFIDENCE);
    return new Result(
        benchmark, "6.2", target, "local", "O", metric, unit, Status.OK, score, error, samples,
        null, "m", "made up", List.of(), List.of(), null, Map.of());
  }

  public static Result timing(String benchmark, String target, double... forks) {
    List<List<Double>> samples = Arrays.stream(forks).mapToObj(List::of).toList();
    return result(benchmark, target, "launch", "ns", Forks.statistics(samples).getMean(), samples);
  }

  public static Result count(String benchmark, String metric, double score) {
    return result(benchmark, "t", metric, "count", score, List.of());
  }

  public static Result failed(String benchmark, String metric) {
    return new Result(
        benchmark,
        "6.2",
        "t",
        "local",
        "O",
        metric,
        "count",
        Status.FAILED,
        null,
        null,
        List.of(),
        "It crashed.",
        "m",
        null,
        List.of(),
        List.of(),
        null,
        Map.of());
  }

  public static Run of(Result... results) {
    Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
    var machine = new Machine("m", "cpu", 2, "os", null);
    return new Run(
        1,
        Run.newId(now),
        now.toString(),
        true,
        null,
        List.of(machine),
        List.of(),
        new Run.Source(null, Map.of()),
        List.of(results),
        List.of());
  }
}
