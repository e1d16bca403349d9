package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.targets.Status;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Runs in which all that bears on a verdict changes now and then, and often nothing does. */
final class RandomRuns {
  private static final List<String> METRICS = List.of("launch", "size", "retains", "releases");

  private final Random random;

  RandomRuns(long seed) {
    random = new Random(seed);
  }

  Run run(int number, String lane) {
    MadeUpRun night = new MadeUpRun(number);
    night.lane = lane;
    night.cpu = oneIn(5) ? "other cpu" : "cpu";
    night.sources = Map.of("a", oneIn(8) ? "edited" : "first", "b", "first");
    for (String toolchain : oneIn(20) ? List.of(pick("main", "6.2")) : List.of("main", "6.2")) {
      night.toolchain = toolchain;
      for (String benchmark : List.of("a/block", "b"))
        for (String metric : METRICS) if (!oneIn(400)) add(night, benchmark, metric);
    }
    return night.run();
  }

  private void add(MadeUpRun night, String benchmark, String metric) {
    night.method = oneIn(400) ? "another way" : pick("a way; 1", "a way; 2");
    boolean timing = metric.equals("launch");
    night.reference =
        timing && oneIn(2) ? new Result.Reference("pinned", "6", near(1, 0.002), 0.02) : null;
    String unit = timing ? "ns" : "count";
    if (oneIn(300)) {
      Status status = pick(Status.FAILED, Status.TIMEOUT, Status.UNSUPPORTED);
      night.stopped(benchmark, metric, unit, status, "Reason " + random.nextInt(3) + ".");
    } else if (timing) {
      double level = near(1000, 0.005) * (oneIn(60) ? 1.4 : 1);
      night.sampled(
          benchmark, metric, unit, random.doubles(8).map(unused -> near(level, 0.01)).toArray());
    } else {
      night.exact(benchmark, metric, unit, oneIn(100) ? pick(0.0, 100.5, 103.25) : 100);
    }
  }

  private double near(double value, double noise) {
    return value * (1 + noise * random.nextGaussian());
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
