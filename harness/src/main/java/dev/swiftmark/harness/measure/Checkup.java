package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Setting;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Tries a toolchain on every target: a program is built and run, and the counter is probed. */
public final class Checkup {
  public record Finding(Target target, @Nullable Runner runner, Status status, String text) {
    /** Only where the target has a choice of them. */
    public Optional<String> runnerId() {
      return Optional.ofNullable(runner)
          .filter(unused -> target.runners().size() > 1)
          .map(Runner::id);
    }
  }

  private Checkup() {}

  public static List<Finding> of(
      Toolchain toolchain, List<Target> targets, Prerequisites prerequisites, Equipment equipment)
      throws IOException {
    // A cache of its own: what worked once says nothing about today.
    try (Scratch scratch = new Scratch(equipment.home());
        MachineLock.Permit permit = equipment.lock().forWork()) {
      Workbench workbench =
          new Workbench(
              new BuildCache(new Cache(scratch.newFolder())),
              prerequisites,
              scratch,
              equipment.chance(),
              Duration.ofSeconds(30));
      Probe probe = new Probe(workbench);
      List<Callable<Finding>> checks = new ArrayList<>();
      for (Target target : targets) {
        try {
          target.recipe(toolchain, target.runners().get(0), prerequisites);
        } catch (NotMeasured lacking) {
          // Said once, and not for each runner.
          checks.add(() -> new Finding(target, null, lacking.status(), lacking.reason()));
          continue;
        }
        for (Runner runner : Placement.runnersFor(target, toolchain)) {
          Cell cell =
              Cell.own(Program.of(Sources.of("print(1)")), new Setting(toolchain, target, runner));
          checks.add(() -> check(cell, workbench, probe));
        }
      }
      return Threads.all(checks.size(), checks);
    }
  }

  private static Finding check(Cell cell, Workbench workbench, Probe probe) throws IOException {
    try {
      workbench.launcher(cell);
      workbench.firstRun(cell);
      probe.requireTrust(cell);
      return new Finding(
          cell.target(),
          cell.runner(),
          Status.OK,
          workbench.method("builds, runs and counts", cell).toString());
    } catch (NotMeasured failure) {
      return new Finding(cell.target(), cell.runner(), failure.status(), failure.reason());
    }
  }
}
