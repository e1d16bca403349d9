package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.settings.Settings;
import java.io.IOException;
import java.util.List;

/** Takes apart the counts and sizes of what the options name. */
public final class Explaining {
  private Explaining() {}

  public static List<Explanation> of(Workspace workspace, Settings settings) throws IOException {
    Matrix matrix = Matrix.of(settings);
    // The metrics that swiftmark.toml names are for runs.
    matrix.metrics = settings.onlyTyped().names("metric", Metric::named);
    matrix.usual = Placement.Usual.FIRST_OWN;
    Plan plan = matrix.plan(workspace);
    List<Explanation> explanations =
        workspace.session(plan, new Recorder(plan, settings.machine())).explain();
    if (explanations.isEmpty()) throw matrix.nothingMatches();
    return explanations;
  }
}
