package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.results.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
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
  @Mixin private Workspace.Options workspaceOptions;

  @Parameters(paramLabel = "WHAT", description = PlanOptions.WHAT)
  private List<String> what = new ArrayList<>();

  private final List<String> programArguments;

  RunCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @Override
  public Integer call() throws IOException {
    Workspace workspace = workspaceOptions.open();
    Settings settings = Settings.in(Workspace.HERE);
    Format format = output.format(settings);
    Supplier<Matrix> options = () -> planOptions.matrix(settings, what, programArguments);
    List<Result> results =
        new Measurement(
                workspace,
                settings,
                options,
                runOptions,
                planOptions.machine(settings),
                output.runFiles(settings))
            .take(run -> OutputOptions.print(run, format))
            .results();
    boolean withinBudgets = OutputOptions.checkBudgets(settings.budgets(), results);
    int status = results.isEmpty() ? ExitStatus.FINE : ExitStatus.of(results);
    return status == ExitStatus.FINE && !withinBudgets ? ExitStatus.GATE_FAILED : status;
  }
}
