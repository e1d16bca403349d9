package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.jobs.RunDraft;
import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Benchmarks;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/**
 * Goes through what most commands do, without a toolchain, so that the build can archive the
 * classes involved. Nothing that it makes is kept or shown.
 */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createTempDirectory("swiftmark-rehearsal");
    try {
      Toolchain.Identity identity =
          new Toolchain.Identity("none", "none", "any-linux-gnu", false, "none", "none", Map.of());
      Path nothing = Path.of("/usr/bin/true");
      Workspace workspace = new CommonOptions().open();
      Toolchain toolchain =
          new Toolchain(
              workspace.host(), folder, nothing, nothing, folder, Map.of(), null, identity);
      Cell cell =
          Cell.own(
              Benchmarks.tour().get(0).sources(),
              toolchain,
              Targets.with(List.of()).all().get(0),
              LocalRunner.LINUX);
      Plan plan =
          new Plan(
              List.of(cell), Metric.usual(), false, Pattern.compile(""), Duration.ofSeconds(1), 0);
      Machine machine = Machine.here(null);
      Recorder recorder = new Recorder(plan, machine);
      RunDraft draft = new RunDraft(plan, recorder, workspace.supplies());
      new Session(plan, recorder, workspace.supplies(), new Home(folder), Console.silent()).run();
      new RunFiles(folder).store(draft.finish(recorder.results(), true));
      Path java = Path.of(System.getProperty("java.home"), "bin", "java");
      if (System.getProperty("os.name").equals("Linux")) {
        cell.target().size(java);
        cell.target().recipe(toolchain, cell.runner(), workspace.offline()).libraries(java);
      }
      Main.execute(List.of("report", "--results", folder.toString()));
      Main.execute(List.of("run", "--help"));
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }
}
