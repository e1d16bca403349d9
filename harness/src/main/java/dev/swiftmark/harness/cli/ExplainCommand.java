package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.jobs.Explaining;
import dev.swiftmark.harness.report.ExplanationReport;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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
  @Mixin private CommonOptions common;

  private final List<String> programArguments;

  ExplainCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @Override
  public Integer call() throws IOException {
    Settings settings = output.addTo(planOptions.settings(what, programArguments));
    boolean json = output.format(settings, List.of("text", "json")).equals("json");
    List<Explanation> explanations = Explaining.of(common.open(), settings);
    Main.OUT.print(
        json ? ExplanationReport.json(explanations) : ExplanationReport.render(explanations));
    if (explanations.stream()
        .flatMap(each -> each.gaps().stream())
        .anyMatch(gap -> gap.status() != Status.UNSUPPORTED)) return ExitStatus.CELL_FAILED;
    if (explanations.stream().anyMatch(each -> !each.totals().isEmpty())) return ExitStatus.FINE;
    throw new UserError(
        "Nothing was explained. Only counts and sizes can be, on a target that builds.");
  }
}
