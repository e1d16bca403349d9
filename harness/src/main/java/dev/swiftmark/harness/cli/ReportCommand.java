package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.settings.Settings;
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
    Settings settings = output.addTo(Settings.here());
    Format format = OutputOptions.format(settings);
    RunFiles files = settings.runFiles();
    OutputOptions.print(RunFiles.read(run == null ? files.latest() : files.find(run)), format);
    return ExitStatus.FINE;
  }
}
