package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.jobs.Bisect;
import dev.swiftmark.harness.jobs.Suspects;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.report.Table;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description =
        "Find the first commit or toolchain with which a metric regressed, and explain the change.",
    sortOptions = false,
    footer =
        "%nGOOD and BAD are two commits, or two of swift.org's releases or snapshots. Write git=REF"
            + " or toolchain=SELECTOR where that is unclear.")
final class BisectCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "GOOD", description = "One from before the regression.")
  private String good = "";

  @Parameters(index = "1", paramLabel = "BAD", description = "One that has it.")
  private String bad = "";

  @Parameters(index = "2..*", paramLabel = "WHAT", description = PlanOptions.WHAT)
  private List<String> what = new ArrayList<>();

  @Mixin private SameBenchmarksOption sameBenchmarks;
  @Mixin private VerdictOptions verdictOptions;
  @Mixin private PlanOptions planOptions;
  @Mixin private OutputOptions output;
  @Mixin private CommonOptions common;

  private final List<String> programArguments;

  BisectCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @Override
  public Integer call() throws IOException {
    Settings settings =
        sameBenchmarks.addTo(
            verdictOptions.addTo(output.addTo(planOptions.settings(what, programArguments))));
    boolean json = output.format(settings, List.of("text", "json")).equals("json");
    Bisect.Answer answer = Bisect.between(good, bad, common.open(), settings);
    Main.OUT.print(
        json
            ? Json.write(answer, 3)
            : headline(answer.firstBad(), answer.skipped())
                + "\n"
                + ComparisonReport.of(answer.change()).account(Main.PAINT));
    return ExitStatus.FINE;
  }

  private static String headline(Suspects.Suspect first, List<Suspects.Suspect> skipped) {
    Table table = new Table(2).add("First bad:", first.description());
    skipped.forEach(each -> table.add("Or this, which was skipped:", each.description()));
    return table.toString();
  }
}
