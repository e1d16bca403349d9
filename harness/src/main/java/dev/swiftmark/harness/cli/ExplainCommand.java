package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.report.ExplanationReport;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description =
        "Show which lines retain, release, allocate and leak, and which symbols the bytes belong"
            + " to.",
    sortOptions = false,
    footer = "%nWith no --target, it explains linux-dynamic, or macos on a Mac.")
final class ExplainCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "WHAT",
      description = "Swift files, folders or built-in names.")
  private List<String> what = new ArrayList<>();

  @Mixin private PlanOptions planOptions;
  @Mixin private OutputOptions output;
  @Mixin private Workspace.Options workspaceOptions;

  private final List<String> programArguments;

  ExplainCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @Override
  public Integer call() throws IOException {
    Workspace workspace = workspaceOptions.open();
    Settings settings = Settings.in(Workspace.HERE);
    boolean json = output.format(settings, List.of("text", "json")).equals("json");
    Matrix matrix = planOptions.matrix(settings, what, programArguments);
    // The metrics that swiftmark.toml names are for runs.
    matrix.metrics = planOptions.matrix(settings.withoutDefaults(), what, programArguments).metrics;
    matrix.usual = Placement.Usual.FIRST_OWN;
    Plan plan = matrix.plan(workspace);
    List<Explanation> explanations =
        workspace.session(plan, new Recorder(plan, planOptions.machine(settings))).explain();
    if (explanations.isEmpty()) throw matrix.nothingMatches();

    Main.OUT.print(
        json
            ? Json.write(Map.of("explanations", explanations), 4)
            : ExplanationReport.render(explanations));
    if (explanations.stream()
        .flatMap(each -> each.gaps().stream())
        .anyMatch(gap -> gap.status() != Status.UNSUPPORTED)) return ExitStatus.CELL_FAILED;
    if (explanations.stream().anyMatch(each -> !each.totals().isEmpty())) return ExitStatus.FINE;
    throw new UserError(
        "Nothing was explained. Only counts and sizes can be, on a target that builds.");
  }
}
