package dev.swiftmark.harness.jobs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.compare.Outcome;
import dev.swiftmark.harness.plan.BuiltIn;
import dev.swiftmark.harness.report.MarkdownReport;
import dev.swiftmark.harness.report.RuleReport;
import dev.swiftmark.harness.results.FeatureTable;
import dev.swiftmark.harness.results.Merger;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;

/** Gets a night's runs, and sums up how they fare at the gate. */
public final class Nightly {
  /** The text is Markdown. */
  public record Summary(String text, boolean passed) {}

  private record Night(Run run, List<String> faults) {}

  private final Workspace workspace;
  private final Settings settings;
  private final RunFiles files;
  private final List<Run> pinned = new ArrayList<>();
  private final List<Night> nights = new ArrayList<>();
  private final Set<String> absentLanes = new LinkedHashSet<>();

  public Nightly(Workspace workspace, Settings settings) {
    this.workspace = workspace;
    this.settings = settings;
    files = settings.runFiles();
  }

  /** Before anything is measured, so that a bad one costs no time. */
  public void readBaselines() throws IOException {
    for (Path file : settings.all("baseline", files::find)) pinned.add(RunFiles.read(file));
  }

  public void measure() throws IOException {
    Matrix matrix = Matrix.of(settings);
    // A night is what follows swift.org, where other commands take what is installed.
    for (Selector selector : matrix.selectors)
      if (selector instanceof Selector.Official)
        workspace.toolchains().update(selector, Targets.sdksOf(matrix.targets));
    Measurement measurement = new Measurement("nightly", workspace, settings);
    Run run = measurement.take(finished -> {}, workspace.console()::say);
    nights.add(new Night(run, List.of()));
    if (settings.shard().filter(shard -> shard.number() > 1).isPresent()) return;
    FeatureTable table =
        new FeatureTable(
            run.lane(), FeatureSurvey.of(BuiltIn.featureProbes(), workspace, measurement.plan()));
    files.replace(table.fileName(), table.toJson());
  }

  /** A run for each platform. One that cannot be joined costs the others nothing. */
  public void join(Path folder, List<String> requiredLanes) throws IOException {
    absentLanes.addAll(requiredLanes);
    if (!requiredLanes.isEmpty() && new RunFiles(folder).listAtAnyDepth().isEmpty()) return;
    Shards shards = new Shards(files, workspace.console());
    for (List<Run> lane :
        shards.under(folder).stream()
            .collect(groupingBy(Run::lane, TreeMap::new, toList()))
            .values()) {
      try {
        Merger merger = new Merger(lane);
        nights.add(new Night(shards.store(merger), Shards.absence(merger).stream().toList()));
        absentLanes.remove(lane.get(0).lane());
      } catch (UserError unfit) {
        workspace.console().say("swiftmark: " + unfit.getMessage());
        absentLanes.add(lane.get(0).lane());
      }
    }
    for (File table : FileUtils.listFiles(folder.toFile(), new String[] {"json"}, true))
      if (table.getName().startsWith("features"))
        files.replace(table.getName(), Files.readString(table.toPath()));
  }

  public Summary judge() throws IOException {
    Gate gate =
        new Gate(files, pinned, settings.thresholds(), settings.budgets(), workspace.console());
    StringJoiner text = new StringJoiner("\n");
    absentLanes.forEach(lane -> text.add(MarkdownReport.absentLane(lane)));
    boolean allPassed = absentLanes.isEmpty();
    for (Night night : nights) {
      Run run = night.run();
      Map<String, Outcome> outcomes = gate.judge(run);
      List<String> faults = new ArrayList<>(night.faults());
      gate.doubt(run).ifPresent(faults::add);
      // With a comparison, budgets are part of it.
      if (outcomes.isEmpty())
        faults.addAll(
            RuleReport.breaches(settings.budgets().breaches(run.results())).lines().toList());
      boolean passed =
          isSound(run) && faults.isEmpty() && outcomes.values().stream().allMatch(Outcome::passed);
      text.add(MarkdownReport.night(run, passed, outcomes, faults));
      allPassed &= passed;
    }
    return new Summary(text.toString(), allPassed);
  }

  private static boolean isSound(Run run) {
    return run.complete()
        && run.results().stream().anyMatch(Result::measured)
        && run.results().stream().noneMatch(Result::failed);
  }
}
