package dev.swiftmark.speed;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.board.BoardTarget;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.targets.wasm.WasmEmbedded;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** From an edit to every metric on Wasm or a board, against one compile, one link and one run. */
final class EmbeddedLatency {
  private static final int ROUNDS = 5;

  private EmbeddedLatency() {}

  static List<Ratio> measure(Lab lab) throws IOException {
    List<Ratio> ratios = new ArrayList<>();
    for (Target target : Targets.with(List.of()).all()) {
      if (!(target instanceof BoardTarget) && !(target instanceof WasmEmbedded)) continue;
      Command run = lab.measure("dogs.swift", "--target", target.id());
      lab.newProgram("dogs");
      lab.output(run);
      List<Double> ours = new ArrayList<>();
      List<Double> theirs = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        lab.newProgram("dogs");
        ours.add(lab.seconds(run));
        theirs.add(bare(lab, target));
      }
      ratios.add(
          Ratio.atMost(
              3,
              "from an edit to all metrics on " + target.id(),
              Lab.median(ours),
              Lab.median(theirs),
              "s"));
    }
    return ratios;
  }

  /** The support objects are in the cache, so only the program's own two commands run. */
  private static double bare(Lab lab, Target target) throws IOException {
    Toolchain toolchain = lab.toolchain();
    Build build =
        new Build(
            toolchain,
            Sources.of(Files.readString(lab.newProgram("bare"))),
            Optimization.O,
            Flags.NONE);

    Runner runner =
        new Placement(Targets.with(List.of()), List.of(target), List.of())
            .on(toolchain, lab.workspace().offline(), Placement.Usual.OWN)
            .get(0)
            .runner();
    Prerequisites prerequisites = lab.workspace().prerequisites();
    Step step = target.recipe(toolchain, runner, prerequisites).program(build, Variant.PLAIN);
    Launcher launcher = runner.launcher(toolchain, prerequisites);
    long start = System.nanoTime();
    lab.output(
        launcher.start(new BuildCache(lab.home().cache()).build(step), Task.LIST, List.of()));
    return (double) (System.nanoTime() - start) / 1e9;
  }
}
