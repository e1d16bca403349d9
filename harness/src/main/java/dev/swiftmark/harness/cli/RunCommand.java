package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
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
  @Mixin private OutputOptions output;
  @Mixin private Workspace.Options workspaceOptions;

  @Parameters(paramLabel = "WHAT", description = PlanOptions.WHAT)
  private List<String> what = new ArrayList<>();

  private final List<String> programArguments;
  private boolean published;

  RunCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @Override
  public Integer call() throws IOException {
    Workspace workspace = workspaceOptions.open();
    Settings settings = Settings.in(Workspace.HERE);
    Format format = output.format(settings);
    RunFiles files = output.runFiles(settings);
    Machine machine = planOptions.machine(settings);
    Supplier<Matrix> options = () -> planOptions.matrix(settings, what, programArguments);
    Matrix matrix = options.get();
    Claims claims = Claims.of(matrix);
    files.requireWritable();
    Plan plan = claims.plan(options, workspace);

    Recorder recorder = new Recorder(plan, machine);
    RunDraft draft = new RunDraft(plan, recorder, workspace.supplies());
    // On Ctrl-C, a kill or an error, what is finished is kept.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () ->
                    publish(
                        () -> claims.judgedIn(draft.finish(recorder.results(), false)),
                        files,
                        format)));
    workspace.session(plan, recorder).run();

    List<Result> results = recorder.results();
    if (results.isEmpty()) throw matrix.nothingMatches();
    if (!publish(() -> claims.judgedIn(draft.finish(results, true)), files, format))
      return ExitStatus.BAD_INPUT;
    boolean withinBudgets = OutputOptions.checkBudgets(settings.budgets(), results);
    int status = ExitStatus.of(results);
    return status == ExitStatus.FINE && !withinBudgets ? ExitStatus.GATE_FAILED : status;
  }

  /** Does so once, and returns whether the run was stored. It is printed even if it was not. */
  private synchronized boolean publish(Supplier<Run> finished, RunFiles files, Format format) {
    if (published) return false;
    published = true;
    Run run = finished.get();
    if (run.results().isEmpty()) return false;
    try {
      Path file = files.store(run);
      OutputOptions.print(run, format);
      Main.ERR.println(
          (run.complete() ? "Stored in " : "Interrupted. What was finished is stored in ") + file);
      return true;
    } catch (IOException failure) {
      OutputOptions.print(run, Format.JSON);
      Main.ERR.println(
          "swiftmark: Cannot store the run ("
              + UserError.describe(failure)
              + "). Save the JSON above to keep it.");
      return false;
    }
  }
}
