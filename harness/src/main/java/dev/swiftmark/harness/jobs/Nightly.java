package dev.swiftmark.harness.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.FeatureTable;
import dev.swiftmark.harness.results.Merger;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.sources.BuiltIn;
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
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Gets a night's runs, takes them through the gate, and stores each with its outcome. */
public final class Nightly {
  /**
   * How a job ended.
   *
   * @param runs one for each lane, with its {@link Run#gate}
   */
  public record Summary(Outcome outcome, List<Run> runs, List<String> absentLanes) {
    static Summary of(List<Run> runs, List<String> absentLanes) {
      return new Summary(
          Gate.ofLanes(runs.stream().map(run -> requireNonNull(run.gate())).toList(), absentLanes),
          runs,
          absentLanes);
    }
  }

  private final Workspace workspace;
  private final Settings settings;
  private final RunFiles files;
  private final NightGate gate;

  /** The baselines are read before anything is measured, so that a bad one costs no time. */
  public Nightly(Workspace workspace, Settings settings) throws IOException {
    this.workspace = workspace;
    this.settings = settings;
    files = settings.runFiles();
    // A shard is stored apart from the nights that it follows.
    RunFiles nights = settings.shard().isPresent() ? settings.untypedRunFiles() : files;
    gate = new NightGate(nights, baselines(nights), settings.rules(), workspace.console());
  }

  /** A shard's machine need not have the earlier nights. The join is what requires them. */
  private List<Run> baselines(RunFiles nights) throws IOException {
    try {
      return settings.baselines(nights);
    } catch (UserError absent) {
      if (settings.shard().isEmpty()) throw absent;
      workspace
          .console()
          .say("Nothing is measured again against the baseline. " + absent.getMessage());
      return List.of();
    }
  }

  /** Measures the matrix, and again what is in doubt. A shard is judged once it is joined. */
  public Run measure() throws IOException {
    Request.Places places = settings.request().places();
    // A night is what follows swift.org, where other commands take what is installed.
    for (Selector selector : places.toolchains())
      if (selector instanceof Selector.Official)
        workspace.working(
            () -> workspace.toolchains().update(selector, Targets.sdksOf(places.targets())));
    Measurement measurement = new Measurement(Run.Origin.NIGHTLY, workspace, settings);
    Run run =
        measurement.take(
            night -> settled(night, measurement), finished -> {}, workspace.console()::say);
    if (settings.shard().filter(shard -> shard.number() > 1).isEmpty()) {
      FeatureTable table =
          new FeatureTable(
              run.lane(),
              FeatureSurvey.of(BuiltIn.featureProbes(), workspace, measurement.wholePlan()));
      files.replace(table.fileName(), table.toJson());
    }
    return run;
  }

  public Summary measureAndJudge() throws IOException {
    return Summary.of(List.of(measure()), List.of());
  }

  private Run settled(Run measured, Measurement measurement) throws IOException {
    Remeasurement again = new Remeasurement(workspace, settings, measurement);
    List<NightGate.Trial> trials = gate.trials(measured);
    Run night = again.settle(measured, trials);
    if (!night.equals(measured)) trials = gate.trials(night);
    night = night.withAccounts(new Accounting(workspace, settings, measurement).of(night, trials));
    if (night.shard() != null) {
      again.notes().forEach(workspace.console()::say);
      return night;
    }
    return night.judged(judge(night, trials, List.of(), again.notes()).abridged(List.of()));
  }

  private Night judge(
      Run night, List<NightGate.Trial> trials, List<String> faults, List<String> notes)
      throws IOException {
    BudgetCheck budgets = BudgetCheck.of(settings, night.results(), night.complete());
    return gate.judge(
        night,
        trials,
        Stream.concat(faults.stream(), budgets.faults().stream()).toList(),
        Stream.concat(notes.stream(), budgets.notes().stream()).toList());
  }

  /** Joins a run for each lane. One that cannot be joined costs the others nothing. */
  public Summary join(Path folder, List<String> requiredLanes) throws IOException {
    if (!requiredLanes.isEmpty() && new RunFiles(folder).listAtAnyDepth().isEmpty())
      return Summary.of(List.of(), requiredLanes);
    Set<String> absent = new LinkedHashSet<>(requiredLanes);
    Shards shards = new Shards(files, workspace.console());
    List<Merger> lanes = new ArrayList<>();
    for (List<Run> lane :
        shards.under(folder).stream()
            .collect(groupingBy(Run::lane, TreeMap::new, toList()))
            .values()) {
      try {
        Merger merger = new Merger(lane);
        merger.run();
        lanes.add(merger);
        absent.remove(lane.get(0).lane());
      } catch (UserError unfit) {
        workspace.console().say("swiftmark: " + unfit.getMessage());
        absent.add(lane.get(0).lane());
      }
    }
    List<Run> runs = new ArrayList<>();
    for (Merger merger : lanes) {
      Run joined = merger.run();
      // The shards may have been given fewer metrics than this command was.
      settings.typed(
          "metric", joined.results().stream().map(result -> result.metric().id()).toList());
      Night night =
          judge(joined, gate.trials(joined), Shards.absence(merger).stream().toList(), List.of())
              .abridged(List.copyOf(absent));
      Run stored = shards.store(joined.judged(night));
      // A run file is never edited, and the site must not show another outcome than the job has.
      if (stored.gate() != null && stored.outcome() != night.outcome())
        throw new UserError(
            "These shards were joined before, with the outcome %s, and now give %s. To store that, delete %s."
                .formatted(stored.outcome(), night.outcome(), files.pathOf(stored)));
      runs.add(joined.judged(night));
    }
    for (File table : FileUtils.listFiles(folder.toFile(), new String[] {"json"}, true))
      if (table.getName().startsWith("features"))
        files.replace(table.getName(), Files.readString(table.toPath()));
    return Summary.of(runs, List.copyOf(absent));
  }
}
