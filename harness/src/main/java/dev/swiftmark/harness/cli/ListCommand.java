package dev.swiftmark.harness.cli;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.report.Table;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.Header;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchains;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
    description = "Show the built-in benchmarks, the targets, the metrics and the toolchains.")
final class ListCommand implements Callable<Integer> {
  @Mixin private CommonOptions options;

  @Override
  public Integer call() throws IOException {
    Workspace workspace = options.open();
    Table benchmarks = new Table(2);
    for (Benchmark benchmark : BuiltIn.all())
      benchmarks.add(benchmark.name(), Header.of(benchmark.program().main().sources()).sentence());
    Table targets = new Table(3);
    for (Target target : Settings.here().targets().all()) {
      targets.add(
          target.id(),
          target.description(),
          target.runners().stream().map(Runner::id).collect(joining(", ")));
    }
    Table metrics = new Table(2);
    for (Metric metric : Metric.values()) metrics.add(metric.id(), metric.meaning());
    Table toolchains = ToolchainCommand.table(workspace);
    for (Selector absent : Toolchains.offered()) {
      if (workspace.toolchains().isPresent(absent)) continue;
      toolchains.add(
          absent.name(), "not installed", "swiftmark toolchain install " + absent.name());
    }
    section("Benchmarks", benchmarks);
    section("Targets and their runners", targets);
    section("Metrics", metrics);
    section("Toolchains", toolchains);
    Main.OUT.println("`swiftmark doctor` tries each toolchain on each target.");
    return ExitStatus.FINE;
  }

  private static void section(String title, Table table) {
    Main.OUT.println(title + "\n" + table.indented());
  }
}
