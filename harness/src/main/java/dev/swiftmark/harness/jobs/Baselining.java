package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.baseline.Baseline;
import dev.swiftmark.harness.baseline.BaselineCheck;
import dev.swiftmark.harness.baseline.BaselineFile;
import dev.swiftmark.harness.baseline.BaselineUpdate;
import dev.swiftmark.harness.baseline.RecordedChoices;
import dev.swiftmark.harness.baseline.Selection;
import dev.swiftmark.harness.baseline.Survey;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.IOException;
import java.util.List;
import java.util.function.BiPredicate;

/** Measures the exact figures, and writes them to the project's baseline or judges them by it. */
public record Baselining(Workspace workspace, Settings settings) {
  /**
   * What was done with a run.
   *
   * @param tried whether a metric was asked of a target, by its id
   */
  public record Done<T>(Run run, BiPredicate<Metric, String> tried, T outcome) {}

  public Done<BaselineCheck> check() throws IOException {
    Baseline baseline = settings.baselineFile().read();
    Survey survey = survey(baseline, selection(baseline), withTheBaselinesChoices());
    return new Done<>(
        survey.run(), survey::tried, BaselineCheck.of(baseline, survey, settings.rules()));
  }

  /** With {@code prune}, the file keeps only what is measured now, and what failed. */
  public Done<BaselineUpdate> update(boolean prune) throws IOException {
    BaselineFile file = settings.baselineFile();
    Baseline stored = file.readIfAny();
    file.requireWritable();
    Selection selection = selection(prune && isTyped("benchmarks") ? Baseline.EMPTY : stored);
    Survey survey =
        survey(stored, selection, prune ? settings.request() : withTheBaselinesChoices());
    // Another update, as of another target, may have written the file meanwhile.
    try (Lock held = workspace.equipment().lock().forRewriting()) {
      Baseline latest = file.readIfAny();
      List<String> benchmarks = (prune ? selection : selection(latest)).toRecord();
      BaselineUpdate update =
          BaselineUpdate.of(latest, survey, settings.rules().renames(), benchmarks, prune);
      if (survey.run().results().stream().anyMatch(Result::measured)) file.write(update.baseline());
      return new Done<>(survey.run(), survey::tried, update);
    }
  }

  private Selection selection(Baseline baseline) throws IOException {
    return new Selection(baseline, settings.request().programs(), isTyped("benchmarks"));
  }

  private boolean isTyped(String key) {
    return !settings.onlyTyped().all(key, value -> value).isEmpty();
  }

  /** Leaves the targets, levels and metrics open, unless they were typed. */
  private Request withTheBaselinesChoices() {
    return settings.withoutTheFilesOwn("target", "opt", "metric").request();
  }

  private Survey survey(Baseline baseline, Selection selection, Request asked) throws IOException {
    if (!isTyped("benchmarks"))
      asked = asked.withPrograms(asked.programs().project(), selection.names());
    if (asked.programs().names().isEmpty())
      throw new UserError("Name what to measure, or list it under `benchmarks` in swiftmark.toml.");
    if (asked.places().usual() == Placement.Usual.AT_HAND)
      asked = asked.withUsual(Placement.Usual.OWN);
    RecordedChoices choices =
        new RecordedChoices(baseline, asked, settings.request(), Hardware.IS_MAC);
    Plan whole = workspace.plan(choices.request());
    List<Cell> cells = exactOnly(whole.cells());
    Plan plan = whole.with(choices.cellsAmong(cells)).thorough();

    Session session = workspace.session(plan, settings.machine());
    RunDraft draft = new RunDraft(plan.cells(), session, workspace, settings.runFiles());
    session.run();
    List<Result> results = choices.resultsAmong(session.results(Cell.Role.MEASURED), plan.cells());
    if (results.isEmpty() && !plan.filter().pattern().isEmpty()) throw asked.nothingMatches();
    // A name does not show which tags its benchmark has, so with those nothing counts as gone.
    boolean byTags = isTyped("tags") || isTyped("skip-tags");
    return new Survey(
        draft.finish(results),
        plan.cells(),
        selection.asksFor(),
        name -> !byTags && plan.wants(name));
  }

  private static List<Cell> exactOnly(List<Cell> all) {
    List<Cell> cells =
        all.stream()
            .map(
                cell ->
                    cell.measuring(
                        cell.metrics().stream()
                            .filter(metric -> Baseline.holds(metric, cell.runner()))
                            .toList()))
            .filter(cell -> !cell.metrics().isEmpty())
            .toList();
    if (cells.isEmpty())
      throw new UserError(
          "A baseline holds no timings, since they depend on the machine. Name exact metrics, such"
              + " as --metric instructions,mallocs.");
    return cells;
  }
}
