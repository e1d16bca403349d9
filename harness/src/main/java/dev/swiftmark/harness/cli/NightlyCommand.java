package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.dashboard.Dashboard;
import dev.swiftmark.harness.jobs.Nightly;
import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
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

  @Mixin private ResultsOption results;

  @Mixin private PlanOptions planOptions;
  @Mixin private RunOptions runOptions;
  @Mixin private CommonOptions common;

  @Override
  public Integer call() throws IOException {
    Settings settings =
        results.addTo(runOptions.addTo(planOptions.addTo(Settings.here().forNightly())));
    Workspace workspace = common.open();
    Nightly nightly = new Nightly(workspace, settings);
    if (join == null && settings.shard().isPresent()) {
      nightly.measure();
      return ExitStatus.FINE;
    }
    nightly.readBaselines();
    if (join == null) nightly.measure();
    else nightly.join(join, lanes);
    Nightly.Summary summary = nightly.judge();
    Main.OUT.print(summary.text());
    Dashboard.build(settings.runFiles(), settings.thresholds(), out, workspace.console());
    Files.writeString(out.resolve("summary.md"), summary.text());
    return summary.passed() ? ExitStatus.FINE : ExitStatus.GATE_FAILED;
  }
}
