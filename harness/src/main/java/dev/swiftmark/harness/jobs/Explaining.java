package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.explain.Explanations;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.report.Failures;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import java.io.IOException;
import java.util.List;

/** Takes apart the counts and sizes of what the options name. */
public final class Explaining {
  private Explaining() {}

  public static List<Explanation> of(Workspace workspace, Settings settings) throws IOException {
    List<Metric> asked = askedFor(settings);
    Request request =
        settings
            .request()
            .withMetrics(asked.isEmpty() ? Metric.usual() : asked)
            .withUsual(Placement.Usual.FIRST_OWN);
    Plan plan = workspace.plan(request);
    plan.cells().stream()
        .map(Cell::benchmark)
        .filter(each -> each.program().runsNothing())
        .map(each -> Failures.NOTHING_RAN + ": " + each.name())
        .distinct()
        .forEach(workspace.console()::say);
    List<Explanation> explanations =
        new Explanations(workspace.session(plan, settings.machine())).explain(asked);
    if (explanations.isEmpty()) throw request.nothingMatches();
    // Of a program with blocks, only the size is the program's own.
    return explanations.stream().filter(Explanation::showsAnything).toList();
  }

  /** The metrics that swiftmark.toml names are for runs. One profile serves all of the times. */
  public static List<Metric> askedFor(Settings settings) throws IOException {
    return settings.onlyTyped().request().measures().metrics().stream()
        .map(metric -> metric.hasAProfileOfTime() ? Metric.TIME : metric)
        .distinct()
        .toList();
  }
}
