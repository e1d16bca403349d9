package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.jobs.Explaining;
import dev.swiftmark.harness.report.ExplanationReport;
import dev.swiftmark.harness.report.FlameGraphPage;
import dev.swiftmark.harness.report.FoldedStacks;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.series.Metric;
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
        "Show which lines and call paths account for the time, the instructions or each count, what"
            + " leaks and what is alive at exit, and which modules and symbols the bytes belong"
            + " to.",
    sortOptions = false,
    footer = "%nWith no --target, it explains linux-dynamic, or macos on a Mac.")
final class ExplainCommand implements Callable<Integer> {
  @Parameters(paramLabel = "WHAT", description = PlanOptions.WHAT)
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
    String format = output.format(settings, List.of("text", "json", "folded", "html"));
    List<Metric> asked = Explaining.askedFor(settings);
    if (format.equals("folded") && asked.size() > 1)
      throw new UserError("Folded stacks hold one figure each. Name one metric with --metric.");
    List<Explanation> explanations = Explaining.of(common.open(), settings);
    Main.OUT.print(
        switch (format) {
          case "json" -> ExplanationReport.json(explanations);
          case "html" -> FlameGraphPage.of(explanations);
          case "folded" ->
              FoldedStacks.render(explanations, asked.isEmpty() ? Metric.MALLOCS : asked.get(0));
          default -> ExplanationReport.render(explanations);
        });
    // These are meant for a file, where nobody would see a failure.
    if (format.equals("folded") || format.equals("html"))
      Main.ERR.print(ExplanationReport.gaps(explanations));
    if (explanations.stream()
        .flatMap(each -> each.gaps().stream())
        .anyMatch(gap -> gap.status() != Status.UNSUPPORTED)) return ExitStatus.CELL_FAILED;
    if (explanations.stream().anyMatch(each -> !each.totals().isEmpty())) return ExitStatus.FINE;
    throw new UserError(
        "Nothing was explained. Only counts, sizes, the time of native code and instructions on"
            + " Linux can be, on a target that builds.");
  }
}
