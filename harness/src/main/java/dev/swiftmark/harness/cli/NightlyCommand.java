package dev.swiftmark.harness.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.compare.Outcome;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.dashboard.Dashboard;
import dev.swiftmark.harness.plan.BuiltIn;
import dev.swiftmark.harness.report.MarkdownReport;
import dev.swiftmark.harness.report.RuleReport;
import dev.swiftmark.harness.results.FeatureTable;
import dev.swiftmark.harness.results.Merger;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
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
      names = "--results",
      paramLabel = "DIR",
      description = "The folder of run files (default: results).")
  private @Nullable String results;

  @Mixin private PlanOptions planOptions;
  @Mixin private RunOptions runOptions;
  @Mixin private Workspace.Options workspaceOptions;

  private record Night(Run run, List<String> faults) {}

  @Override
  public Integer call() throws IOException {
    Workspace workspace = workspaceOptions.open();
    Settings settings = Settings.in(Workspace.HERE).forNightly();
    RunFiles files = OutputOptions.runFiles(settings, results);
    Thresholds thresholds = new Thresholds(settings.thresholds());
    boolean onlyMeasures = join == null && runOptions.shard(settings).isPresent();
    List<Run> pinned = new ArrayList<>();
    for (Path file :
        onlyMeasures ? List.<Path>of() : settings.all("baseline", List.of(), files::find))
      pinned.add(RunFiles.read(file));

    List<Night> nights =
        join != null ? joined(join, files) : List.of(measured(workspace, settings, files));
    if (onlyMeasures) return ExitStatus.FINE;

    Gate gate = new Gate(files, pinned, thresholds, settings.budgets(), workspace.console());
    StringJoiner summary = new StringJoiner("\n");
    List<String> absent =
        lanes.stream()
            .distinct()
            .filter(lane -> nights.stream().noneMatch(night -> night.run().lane().equals(lane)))
            .toList();
    absent.forEach(lane -> summary.add(MarkdownReport.absentLane(lane)));
    boolean failed = !absent.isEmpty();
    for (Night night : nights) {
      Run run = night.run();
      Map<String, Outcome> outcomes = gate.judge(run);
      List<String> faults = new ArrayList<>(night.faults());
      gate.doubt(run).ifPresent(faults::add);
      // With a comparison, budgets and failures are part of it.
      if (outcomes.isEmpty())
        faults.addAll(
            RuleReport.breaches(settings.budgets().breaches(run.results())).lines().toList());
      boolean sound =
          ExitStatus.of(run.results()) == ExitStatus.FINE
              && outcomes.values().stream().allMatch(Outcome::passed);
      boolean passed = sound && run.complete() && faults.isEmpty();
      summary.add(MarkdownReport.night(run, passed, outcomes, faults));
      failed |= !passed;
    }
    Main.OUT.print(summary);
    Dashboard.build(files, thresholds, out, workspace.console());
    Files.writeString(out.resolve("summary.md"), summary.toString());
    return failed ? ExitStatus.GATE_FAILED : ExitStatus.FINE;
  }

  private Night measured(Workspace workspace, Settings settings, RunFiles files)
      throws IOException {
    Supplier<Matrix> options = () -> planOptions.matrix(settings, List.of(), List.of());
    // A night is what follows swift.org, where other commands take what is installed.
    for (Selector selector : options.get().selectors)
      if (selector instanceof Selector.Official)
        workspace.toolchains().update(selector, Targets.sdksOf(options.get().targets));
    Measurement measurement =
        new Measurement(
            workspace, settings, options, runOptions, planOptions.machine(settings), files);
    Run run = measurement.take(finished -> {});
    if (runOptions.shard(settings).filter(shard -> shard.number() > 1).isEmpty()) {
      FeatureTable table =
          new FeatureTable(
              run.lane(),
              FeaturesCommand.tryOut(BuiltIn.featureProbes(), measurement.plan(), workspace));
      files.replace(table.fileName(), table.toJson());
    }
    return new Night(run, List.of());
  }

  /** One for each platform. One that cannot be joined costs the others nothing. */
  private List<Night> joined(Path folder, RunFiles files) throws IOException {
    List<Run> all =
        lanes.isEmpty() || !new RunFiles(folder).listAtAnyDepth().isEmpty()
            ? MergeCommand.shardsUnder(folder)
            : List.of();
    List<Night> nights = new ArrayList<>();
    for (List<Run> shards :
        all.stream().collect(groupingBy(Run::lane, TreeMap::new, toList())).values()) {
      try {
        Merger merger = new Merger(shards);
        nights.add(
            new Night(
                MergeCommand.store(merger, files), MergeCommand.absence(merger).stream().toList()));
      } catch (UserError unfit) {
        Main.ERR.println("swiftmark: " + unfit.getMessage());
        lanes.add(shards.get(0).lane());
      }
    }
    if (all.isEmpty()) return nights;
    for (File table : FileUtils.listFiles(folder.toFile(), new String[] {"json"}, true))
      if (table.getName().startsWith("features"))
        files.replace(table.getName(), Files.readString(table.toPath()));
    return nights;
  }
}
