package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.FeatureSupport;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Forty nights in which all that the pages must show happens once. */
final class Story {
  static final String MARKUP = "</script><img id=injected src=x>";
  static final List<String> ODD_NAMES =
      List.of("β", "a b", "a#b", "50%", "a&b=c+d", "../up", "__proto__", MARKUP, "long".repeat(75));
  static final Rules RULES =
      new Rules(
          new Thresholds(List.of()),
          new Budgets(List.of(Budgets.Budget.parse(Scope.of("big", "*"), Metric.SIZE, "150 B"))),
          Renames.NONE);

  private Story() {}

  /** Returns the address of its site. */
  static String publishIn(Path folder) throws IOException {
    List<Run> runs = new ArrayList<>();
    for (int number = 0; number < 40; number++) runs.add(night(number));
    MadeUpRun unfinished = new MadeUpRun(41).exact("json", "size", "B", 1);
    unfinished.lane = "x86_64";
    unfinished.complete = false;
    runs.add(unfinished.run());
    MadeUpRun otherLane = new MadeUpRun(39).exact("json", "size", "B", 9000);
    otherLane.lane = "arm64";
    otherLane.delay = Duration.ofMinutes(1);
    runs.add(otherLane.run());
    var weak =
        new FeatureSupport(
            "weak", "wasm", "main", "node", FeatureSupport.Reach.DOES_NOT_BUILD, MARKUP);
    new RunFiles(folder.resolve("story-runs"))
        .replace("features-x86_64.json", Json.write(Map.of("features", List.of(weak)), 2));
    return publish(folder, "story", runs);
  }

  /**
   * Machines alternate. On night 20 a toolchain slows json down, and on the last its source grows.
   * One program fails on nights 10 to 12, and from night 37 on. One line of json misses night 25,
   * and ends after night 29.
   */
  static Run night(int number) {
    Random random = new Random(number * 7919L);
    MadeUpRun night = new MadeUpRun(number);
    night.lane = "x86_64";
    night.cpu = number % 2 == 0 ? "quick" : "slow";
    night.version = number < 20 ? "6.2" : "6.3";
    night.sources = Map.of("json", number < 39 ? "first" : "second", "sort", "same");
    night.commit = "%08d".formatted(number).repeat(5);
    night.repository = "https://git.example/team/app";
    for (String target : List.of("linux-static", "wasm")) {
      night.target = target;
      double ratio = (number >= 20 && target.equals("wasm") ? 1.3 : 1) + random.nextDouble() / 100;
      double time = ratio * (number % 2 == 0 ? 1e6 : 2e6);
      night.reference = new Result.Reference("pinned", "6.0", ratio, 0.02);
      night.sampled("json", "launch", "ns", random.doubles(8, time, time * 1.05).toArray());
      int code = number == 39 && target.equals("wasm") ? 1500 : 1000;
      night.details = Map.of("code", code, "other", 1000, "gzip", 77);
      night.exact("json", "size", "B", code + 1000);
    }
    if (number == 39)
      night.stopped(
          "fragile", "size", "B", Status.FAILED, "Compiling failed:\nx.swift:1: error: SIGILL");
    if (number >= 37 || (number >= 10 && number <= 12))
      night.stopped("fragile", "retains", "count", Status.FAILED, MARKUP);
    else night.exact("fragile", "retains", "count", 5);
    if (number < 30 && number != 25) night.exact("json", "retains", "count", 0);
    night.target = "linux-static";
    night.exact("json", "retains", "count", 700);
    night.stopped("sort", "retains", "count", Status.UNSUPPORTED, "It lacks a feature.");
    night.target = "wasm";
    for (int size : List.of(10, 100, 1000)) {
      night.parameter = String.valueOf(size);
      night.exact("sort/bubble", "retains", "count/op", size * size);
    }
    night.parameter = null;
    for (String name : ODD_NAMES)
      night.exact(name, "leaks", "count", ODD_NAMES.indexOf(name) + 100);

    var figure = new Claim.Score(Status.OK, Metric.SIZE, 2500.0, Unit.BYTES, null, null);
    var finding =
        new Claim.Finding(
            "main", "wasm", "node", "O", Claim.Standing.DID_NOT_HOLD, List.of(figure), null);
    var variant = new Claim.Variant("json", null, null, null, "0");
    var pinned = new Claim.Variant("sort", null, "linux-static", null, "0");
    var held =
        new Claim.Finding("main", null, null, "O", Claim.Standing.HELD, List.of(figure), null);
    return night
        .run()
        .withClaims(
            List.of(
                new Claim("json", MARKUP, Metric.SIZE, List.of(variant), null, List.of(finding)),
                new Claim("order", "Pinned.", Metric.SIZE, List.of(pinned), null, List.of(held))));
  }

  static String publish(Path folder, String name, List<Run> runs) throws IOException {
    RunFiles files = new RunFiles(folder.resolve(name + "-runs"));
    for (Run run : runs) files.store(run);
    return new Dashboard(files, RULES, List::of, Console.silent())
        .build(folder.resolve(name))
        .toUri()
        .toString();
  }
}
