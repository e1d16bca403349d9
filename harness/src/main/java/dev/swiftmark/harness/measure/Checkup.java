package dev.swiftmark.harness.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.plan.Benchmark;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Runners;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;

/** Tries a toolchain on every target: a program is built and run, and the counter is probed. */
public final class Checkup {
  public record Finding(Target target, Status status, String text) {}

  private Checkup() {}

  public static List<Finding> of(Toolchain toolchain, Host host, Home home, Console console)
      throws IOException {
    // A cache of its own: what worked once says nothing about today.
    try (Scratch scratch = new Scratch(home);
        Lock held = new MachineLock(home, console).forBuilding()) {
      Workbench workbench =
          new Workbench(host, new BuildCache(scratch.newFolder(), host), Duration.ofSeconds(30));
      Probe probe = new Probe(workbench);
      List<Callable<Finding>> checks = new ArrayList<>();
      for (Target target : Targets.ALL)
        checks.add(() -> check(toolchain, target, workbench, probe));
      return Threads.all(checks.size(), checks);
    }
  }

  private static Finding check(Toolchain toolchain, Target target, Workbench workbench, Probe probe)
      throws IOException {
    Optional<String> obstacle = target.obstacle(toolchain);
    if (obstacle.isPresent()) return new Finding(target, Status.UNSUPPORTED, obstacle.get());
    Runner runner = Runners.ALL.get(0);
    Sources hello = new Sources(Map.of("main.swift", new Content("print(1)".getBytes(UTF_8))));
    Cell cell =
        new Cell(
            new Benchmark("hello", hello),
            toolchain,
            target,
            runner,
            Optimization.O,
            Flags.NONE,
            List.of());
    try {
      workbench.runOnce(cell, Variant.PLAIN, Task.LIST, "on its first run");
    } catch (NotMeasured failure) {
      return new Finding(target, failure.status(), failure.reason());
    }
    return probe
        .doubt(toolchain, target, runner)
        .map(
            doubt ->
                new Finding(
                    target, Status.UNSUPPORTED, "It builds and runs, without counts. " + doubt))
        .orElse(new Finding(target, Status.OK, "builds, runs and counts"));
  }
}
