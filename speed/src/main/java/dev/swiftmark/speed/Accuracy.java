package dev.swiftmark.speed;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Real comparisons of a 20 ms program, beside hyperfine with a test at 95%. */
final class Accuracy {
  private static final int SELF_COMPARISONS = 100;
  private static final int SLOWDOWNS = 20;
  private static final int HYPERFINE_RUNS = 20;
  private static final double SECONDS = 0.020;
  private static final String PROGRAM =
      """
      var state: UInt64 = 1
      for _ in 0..<%d { state = (state ^ state >> 7) &* 6364136223846793005 &+ 1 }
      print(state)
      """;

  private record Tally(
      String what,
      int trials,
      int ours,
      int undecided,
      int theirs,
      double seconds,
      String aim,
      boolean met)
      implements Row {
    @Override
    public List<String> cells() {
      String detail = "%s (%d inconclusive, median %.1f s)".formatted(what, undecided, seconds);
      return List.of(
          detail,
          ours + " of " + trials,
          theirs + " of " + trials,
          "",
          aim,
          met ? "met" : "MISSED");
    }
  }

  private Accuracy() {}

  static List<Row> falseAlarms(Lab lab) throws IOException {
    return idleAndBusy(lab, 1);
  }

  static List<Row> detection(Lab lab) throws IOException {
    return idleAndBusy(lab, 1.05);
  }

  private static List<Row> idleAndBusy(Lab lab, double factor) throws IOException {
    long trial = 10_000_000;
    write(lab, "base", trial);
    long turns = Math.round((double) trial * SECONDS / hyperfine(lab, "./base").get(0).getMean());
    write(lab, "base", turns);
    write(lab, "candidate", Math.round((double) turns * factor));
    Row idle = tally(lab, factor, "idle");
    try (LocalHost busy = new LocalHost(Console.silent())) {
      // It also ends if this process is killed.
      Command loop =
          Command.of(
                  "sh",
                  "-c",
                  "while kill -0 $PPID; do i=0; while [ $((i += 1)) -lt 10000 ]; do :; done; done")
              .within(Duration.ofHours(1));
      Future<Completed> unused = Threads.UNBOUNDED.submit(() -> busy.run(loop));
      return List.of(idle, tally(lab, factor, "beside a busy process"));
    }
  }

  private static void write(Lab lab, String name, long turns) throws IOException {
    Files.writeString(lab.folder().resolve(name + ".swift"), PROGRAM.formatted(turns));
    lab.output(lab.bareSwiftc(name + ".swift", "-static-executable"));
  }

  private static Row tally(Lab lab, double factor, String condition) throws IOException {
    boolean self = factor == 1;
    int trials = self ? SELF_COMPARISONS : SLOWDOWNS;
    List<String> verdicts = new ArrayList<>();
    List<Double> seconds = new ArrayList<>();
    int theirs = 0;
    for (int i = 0; i < trials; i++) {
      long start = System.nanoTime();
      verdicts.add(verdict(lab));
      seconds.add((double) (System.nanoTime() - start) / 1e9);
      List<Statistics> sides = hyperfine(lab, "./base", "./candidate");
      if (sides.get(0).isDifferent(sides.get(1), 0.95)
          && (self || sides.get(1).getMean() > sides.get(0).getMean())) theirs++;
    }
    int ours =
        Collections.frequency(verdicts, "regressed")
            + (self ? Collections.frequency(verdicts, "improved") : 0);
    int undecided = Collections.frequency(verdicts, "inconclusive");
    return self
        ? new Tally(
            "false alarms, " + condition,
            trials,
            ours,
            undecided,
            theirs,
            Lab.median(seconds),
            "<= 1%",
            ours * 100 <= trials)
        : new Tally(
            "5% slowdowns found, " + condition,
            trials,
            ours,
            undecided,
            theirs,
            Lab.median(seconds),
            ">= 90%",
            ours * 10 >= trials * 9);
  }

  private static String verdict(Lab lab) throws IOException {
    Command compare =
        lab.swiftmark(
                "compare",
                "base.swift",
                "candidate.swift",
                "--toolchain",
                lab.selector(),
                "--target",
                "linux-static")
            .with("--metric", "wall", "--patience", "5s", "--format", "json");

    return JsonMapper.shared()
        .readTree(compared(lab, compare).stdout())
        .at("/comparisons/0/verdict")
        .asString();
  }

  /** Runs a comparison, which may pass, fail or stay undecided. */
  static Completed compared(Lab lab, Command compare) throws IOException {
    Completed completed = lab.host().run(compare.in(lab.folder()).within(Duration.ofMinutes(20)));
    if (!List.of(0, 1, 4).contains(completed.status()))
      throw new UserError("compare failed: " + completed.complaint());
    return completed;
  }

  private static List<Statistics> hyperfine(Lab lab, String... programs) throws IOException {
    lab.output(
        Command.of(
            Lab.hyperfine(),
            "-N",
            "-w",
            2,
            "-r",
            HYPERFINE_RUNS,
            "--export-json",
            "hyperfine.json",
            List.of(programs)));
    JsonNode results =
        JsonMapper.shared().readTree(lab.folder().resolve("hyperfine.json")).get("results");
    return results
        .valueStream()
        .<Statistics>map(
            each ->
                new ListStatistics(
                    each.get("times").valueStream().mapToDouble(JsonNode::asDouble).toArray()))
        .toList();
  }
}
