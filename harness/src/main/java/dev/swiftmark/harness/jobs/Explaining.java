package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.settings.Settings;
import java.io.IOException;
import java.util.List;

/** Takes apart the counts and sizes of what the options name. */
public final class Explaining {
  private Explaining() {}

  public static List<Explanation> of(Workspace workspace, Settings settings) throws IOException {
    // The metrics that swiftmark.toml names are for runs.
    Request request =
        settings
            .request()
            .withMetrics(settings.onlyTyped().request().measures().metrics())
            .withUsual(Placement.Usual.FIRST_OWN);
    List<Explanation> explanations =
        workspace.session(workspace.plan(request), settings.machine()).explain();
    if (explanations.isEmpty()) throw request.nothingMatches();
    return explanations;
  }
}
