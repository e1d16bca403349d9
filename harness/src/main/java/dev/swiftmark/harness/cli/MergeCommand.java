package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.jobs.Shards;
import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.results.Merger;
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
        "Join the shards of one run, store the whole, and print it. Exit with 1 if one is missing.")
final class MergeCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "RUN",
      description = "Run files, their ids, or folders of them.")
  private List<String> names = new ArrayList<>();

  @Mixin private OutputOptions output;

  @Override
  public Integer call() throws IOException {
    Settings settings = output.addTo(Settings.here());
    Format format = OutputOptions.format(settings);
    Shards shards = new Shards(settings.runFiles(), Main.console(false));
    Merger merger = new Merger(shards.named(names));
    OutputOptions.print(shards.store(merger.run()), format);
    Shards.absence(merger).ifPresent(note -> Main.ERR.println("swiftmark: " + note));
    return merger.missing().isEmpty() ? ExitStatus.FINE : ExitStatus.GATE_FAILED;
  }
}
