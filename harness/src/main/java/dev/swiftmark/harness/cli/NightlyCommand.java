package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.dashboard.Dashboard;
import dev.swiftmark.harness.dashboard.LastJob;
import dev.swiftmark.harness.jobs.Nightly;
import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.report.NightReport;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
    description =
        "Measure the matrix of swiftmark.toml, gate it, print a summary and build the site.",
    sortOptions = false,
    footer = "%nWith --shard it only measures. --join then does the rest, for all the shards.")
final class NightlyCommand implements Callable<Integer> {
  @Option(
      names = "--join",
      paramLabel = "DIR",
      description = "Take the shards under this folder, and measure nothing.")
  private @Nullable Path join;

  @Option(
      names = "--lane",
      paramLabel = "LABEL",
      split = ",",
      description = "With --join, a --machine label that must be among them.")
  private List<String> lanes = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The site, which gets summary.md too (default: site).")
  private Path out = Path.of("site");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "markdown (the default) or json.")
  private String format = "markdown";

  @Mixin private ResultsOption results;
  @Mixin private VerdictOptions verdictOptions;

  @Mixin private PlanOptions planOptions;
  @Mixin private RunOptions runOptions;
  @Mixin private CommonOptions common;

  private final List<String> programArguments;

  NightlyCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @Override
  public Integer call() throws IOException {
    boolean json =
        UserError.pick("format", format, List.of("markdown", "json"), name -> name).equals("json");
    Settings settings =
        verdictOptions
            .addTo(results.addTo(runOptions.addTo(planOptions.addTo(Settings.here().forNightly()))))
            .typed("args", programArguments);
    Workspace workspace = common.open();
    Nightly nightly = new Nightly(workspace, settings);
    if (join == null && settings.shard().isPresent()) {
      nightly.measure();
      return ExitStatus.FINE;
    }
    Nightly.Summary summary = join == null ? nightly.measureAndJudge() : nightly.join(join, lanes);
    String markdown = NightReport.markdown(summary.runs(), summary.absentLanes());
    Main.OUT.print(
        json
            ? NightReport.json(summary.outcome(), summary.runs(), summary.absentLanes())
            : markdown);
    new Dashboard(
            settings.runFiles(),
            settings.rules(),
            () -> settings.baselines(settings.runFiles()),
            workspace.console())
        .build(out, LastJob.of(summary.runs(), summary.absentLanes()), markdown);
    return ExitStatus.of(summary.outcome());
  }
}
