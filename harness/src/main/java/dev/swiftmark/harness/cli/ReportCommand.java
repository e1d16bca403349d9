package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.results.RunFiles;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(description = "Print a stored run again, in any format.")
final class ReportCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "RUN",
      description = "A run file or a run's id (default: the latest).")
  private @Nullable String run;

  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    Settings settings = Settings.in(Workspace.HERE);
    Format format = output.format(settings);
    RunFiles files = output.runFiles(settings);
    OutputOptions.print(RunFiles.read(run == null ? files.latest() : files.find(run)), format);
    return ExitStatus.FINE;
  }
}
