package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Sets two sides against each other, each of which is measured now or was stored. */
public record Comparing(Workspace workspace, Settings settings, Side base, Side candidate) {
  public boolean isLive() {
    return base.kind() != Side.Kind.RUN && candidate.kind() != Side.Kind.RUN;
  }

  public Compared judge(boolean explain) throws IOException {
    try {
      return attempt(explain);
    } catch (UserError error) {
      for (Side side : List.of(base, candidate)) {
        boolean unfound = side.kind() == Side.Kind.SOURCE && !Files.exists(Path.of(side.given()));
        if (unfound && workspace.git().knows(side.given()))
          throw new UserError(
              "There is no file '%s'. For the commit, write git=%1$s.".formatted(side.given()));
      }
      throw error;
    }
  }

  private Compared attempt(boolean explain) throws IOException {
    if (explain && !isLive())
      throw new UserError(
          "--explain and --format html build both sides, so neither can be a run file.");
    List<String> what = settings.onlyTyped().all("benchmarks", name -> name);
    if (!what.isEmpty() && bothAre(Side.Kind.SOURCE))
      throw new UserError(
          "Both sides already say what to measure. Leave out " + String.join(" ", what) + ".");
    if (!what.isEmpty() && bothAre(Side.Kind.RUN))
      throw new UserError(
          "Run files already say what was measured. Narrow them with --filter, --metric or"
              + " --target.");
    if (isLive()) return new LiveComparison(workspace, settings, explain).of(base, candidate);

    // A file is read before anything is measured, so that a bad one costs no time.
    Run storedCandidate = candidate.kind() == Side.Kind.RUN ? read(candidate) : null;
    Run before = base.kind() == Side.Kind.RUN ? read(base) : measure(base);
    Run after = storedCandidate == null ? measure(candidate) : storedCandidate;
    return new StoredComparison(settings.runFiles(), settings.rules(), workspace.console())
        .of(base, before, candidate, after);
  }

  private boolean bothAre(Side.Kind kind) {
    return base.kind() == kind && candidate.kind() == kind;
  }

  private Run read(Side side) throws IOException {
    if (side.value().endsWith(".toml"))
      throw new UserError(
          side.given()
              + " is no run file. To judge by a baseline, run `swiftmark baseline check`.");
    Request asked = settings.onlyTyped().request();
    Run run = side.naming(() -> RunFiles.read(settings.runFiles().find(side.value())));
    return run.withResults(
        run.results().stream().filter(result -> asked.selects(result.series())).toList());
  }

  private Run measure(Side side) throws IOException {
    SidePlanner.Planned planned =
        new SidePlanner(workspace, settings).plan(List.of(side), settings.request()).get(0);
    Plan plan = planned.plan();
    Session session = workspace.session(plan, settings.machine());
    RunDraft draft = new RunDraft(plan.cells(), session, workspace, settings.runFiles());
    session.run();
    side.requireOwnFiles(planned.request(), session.outsideInputs(Cell.Role.MEASURED), workspace);
    return draft.finish(session.results(Cell.Role.MEASURED));
  }
}
