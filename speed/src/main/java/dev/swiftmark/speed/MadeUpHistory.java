package dev.swiftmark.speed;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Nights that were never measured, for timing what reads them. */
final class MadeUpHistory {

  private static final int TARGETS = 5;
  private static final List<Metric> METRICS =
      List.of(
          Metric.LAUNCH,
          Metric.WALL,
          Metric.CPU,
          Metric.SIZE,
          Metric.RETAINS,
          Metric.RELEASES,
          Metric.ALLOCATIONS,
          Metric.LEAKS);
  private static final Machine MACHINE = new Machine("made-up", "made up", 2, "made up", null);

  private final Random random = new Random(1);
  private final int benchmarks;

  MadeUpHistory(int resultsEachNight) {
    benchmarks = resultsEachNight / TARGETS / METRICS.size();
  }

  void write(Path folder, int nights) throws IOException {
    Files.createDirectories(folder);
    for (int night = 0; night < nights; night++) {
      Run run = run(night);
      Files.writeString(new RunFiles(folder).pathOf(run), RunFiles.toJson(run));
    }
  }

  /** The toolchain changes each week, and each program grows every hundred nights. */
  private Run run(int night) {
    Map<String, String> hashes = new HashMap<>();
    List<Result> results = new ArrayList<>();
    for (int benchmark = 0; benchmark < benchmarks; benchmark++) {
      String name = "made-up/" + benchmark;
      int edits = (night + 2 * benchmark) / 100;
      hashes.put(name, benchmark + "." + edits);
      for (int target = 1; target <= TARGETS; target++) {
        for (Metric metric : METRICS)
          results.add(result(name, "target-" + target, metric, 10_000.0 * target * (10 + edits)));
      }
    }
    String version = "0." + night / 7;
    Instant time = Instant.EPOCH.plus(Duration.ofDays(night));
    return Run.of(
        time,
        List.of(MACHINE),
        List.of(new Toolchain.Identity("made-up", version, "", false, "", version, Map.of())),
        Run.Source.of(null, null, hashes),
        results);
  }

  private Result result(String benchmark, String target, Metric metric, double level) {
    boolean sampled = metric.isTiming();
    double score = sampled ? near(level) : level;
    List<List<Double>> samples =
        Stream.generate(() -> List.of(near(score), near(score), near(score)))
            .limit(sampled ? 8 : 0)
            .toList();
    return Result.of(
        new Series(benchmark, null, Configuration.of("made-up", target, "local", "O"), metric),
        metric.usualUnit(),
        new Figure(score, sampled ? score / 50 : null, samples),
        MACHINE.id(),
        Method.of("made up"),
        metric == Metric.SIZE ? Map.of("code", level / 2, "other", level / 2) : Map.of());
  }

  private double near(double value) {
    return Math.rint(value * (1 + random.nextGaussian() / 100));
  }
}
