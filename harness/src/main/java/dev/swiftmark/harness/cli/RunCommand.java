package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.jobs.BudgetCheck;
import dev.swiftmark.harness.jobs.Measurement;
import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.report.RuleReport;
import dev.swiftmark.harness.report.Tour;
import dev.swiftmark.harness.results.Breach;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description = "Build and measure Swift programs, print the results, and store them.",
    sortOptions = false,
    footer =
        "%nLists can be repeated or comma-separated, and are multiplied out.%nArguments for the"
            + " programs follow --.")
final class RunCommand implements Callable<Integer> {
  @Mixin private PlanOptions planOptions;
  @Mixin private RunOptions runOptions;
  @Mixin private OutputOptions output;
  @Mixin private CommonOptions common;

  @Parameters(paramLabel = "WHAT", description = PlanOptions.WHAT)
  private List<String> what = new ArrayList<>();

  private final List<String> programArguments;

  RunCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @Override
  public Integer call() throws IOException {
    Settings settings =
        runOptions.addTo(output.addTo(planOptions.settings(what, programArguments)));
    Format format = OutputOptions.format(settings);
    Measurement measurement = new Measurement(Run.Origin.RUN, common.open(), settings);
    boolean tour = format == Format.TEXT && measurement.isTheTour();
    Run run =
        measurement.take(
            finished -> finished,
            finished -> OutputOptions.print(tour ? Tour.shown(finished) : finished, format),
            Main.OUT::print);
    if (tour) Main.OUT.print(Tour.ending(run, Main.PAINT));
    List<Result> results = run.results();
    List<Breach> breaches = settings.budgets().breaches(results);
    List<String> doubts = settings.budgets().inDoubt(results);
    BudgetCheck budgets = BudgetCheck.of(settings, results, run.shard() == null);
    Main.ERR.print(
        RuleReport.sentences(budgets.notes())
            + RuleReport.sentences(budgets.faults())
            + RuleReport.sentences(doubts)
            + RuleReport.breaches(breaches));
    int status = results.isEmpty() ? ExitStatus.FINE : ExitStatus.of(results);
    return status != ExitStatus.FINE
        ? status
        : ExitStatus.of(
            Gate.withBudgetsInDoubt(
                doubts, Gate.of(List.of(), !breaches.isEmpty() || !budgets.faults().isEmpty())));
  }
}
