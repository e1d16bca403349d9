package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.targets.Status;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Runs in which all that bears on a verdict changes now and then. */
final class RandomRuns {
  private static final List<String> METRICS =
      List.of("launch", "time", "size", "retains", "releases", "leaks", "mallocs", "instructions");

  private final Random random;

  RandomRuns(long seed) {
    random = new Random(seed);
  }

  List<Run> take(int count) {
    return IntStream.range(0, count).mapToObj(this::run).toList();
  }

  private Run run(int number) {
    Night night = new Night(number);
    night.cpu = oneIn(4) ? "other cpu" : "cpu";
    night.version = "6." + number / 15;
    night.sources = Map.of("a", oneIn(8) ? "edited" : "first", "b", "first");
    for (String toolchain : oneIn(5) ? List.of(pick("main", "6.2")) : List.of("main", "6.2")) {
      night.toolchain = toolchain;
      for (String benchmark : List.of("a", "a/block", "b", "c"))
        for (String metric : METRICS) if (!oneIn(25)) add(night, benchmark, metric);
    }
    return night.run();
  }

  private void add(Night night, String benchmark, String metric) {
    night.method = oneIn(30) ? "another way" : pick("a way; 1", "a way; 2");
    night.details = Map.of("operations", oneIn(6) ? 10 : 1000);
    boolean timing = metric.equals("launch") || metric.equals("time");
    night.reference =
        timing && !oneIn(4)
            ? new Result.Reference(
                "pinned", oneIn(8) ? "5" : "6", near(1, 0.03), random.nextDouble() / 50)
            : null;
    String unit = oneIn(40) ? "B/op" : timing ? "ns" : "count";
    if (oneIn(8)) {
      Status status = pick(Status.FAILED, Status.TIMEOUT, Status.UNSUPPORTED);
      night.stopped(benchmark, metric, unit, status, "Reason " + random.nextInt(3) + ".");
    } else if (timing ? !oneIn(20) : metric.equals("mallocs") && !oneIn(3)) {
      double noise = benchmark.equals("b") ? 0.001 : 0.02;
      double level = oneIn(20) ? 0 : near(1000, noise) * (oneIn(20) ? 1.4 : 1);
      double[] forks =
          random.doubles(5 + random.nextInt(6)).map(unused -> near(level, noise)).toArray();
      night.sampled(benchmark, metric, unit, forks);
    } else {
      double least = metric.equals("leaks") ? -1 : 0;
      night.exact(benchmark, metric, unit, pick(least, 0.0, 100.0, 100.0, 100.5, 101.0, 103.25));
    }
  }

  private double near(double value, double noise) {
    return value * (1 + noise * random.nextGaussian());
  }

  private boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
