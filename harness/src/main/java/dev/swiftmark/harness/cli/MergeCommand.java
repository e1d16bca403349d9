package dev.swiftmark.harness.cli;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.results.Merger;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    Settings settings = Settings.in(Workspace.HERE);
    Format format = output.format(settings);
    RunFiles files = output.runFiles(settings);
    List<Run> shards = new ArrayList<>();
    for (String name : names) {
      if (Files.isDirectory(Path.of(name))) shards.addAll(shardsUnder(Path.of(name)));
      else shards.add(RunFiles.read(files.find(name)));
    }
    Merger merger = new Merger(shards);
    OutputOptions.print(store(merger, files), format);
    absence(merger).ifPresent(note -> Main.ERR.println("swiftmark: " + note));
    return merger.missing().isEmpty() ? ExitStatus.FINE : ExitStatus.GATE_FAILED;
  }

  /** One that cannot be read is named, and then counts as missing. */
  static List<Run> shardsUnder(Path folder) throws IOException {
    List<Run> shards = new ArrayList<>();
    for (Path file : new RunFiles(folder).listAtAnyDepth()) {
      try {
        Optional.of(RunFiles.read(file)).filter(run -> run.shard() != null).ifPresent(shards::add);
      } catch (UserError unreadable) {
        Main.ERR.println("Left out: " + unreadable.getMessage());
      }
    }
    if (shards.isEmpty())
      throw new UserError("There is no shard in " + folder + ". Make them with --shard K/N.");
    return shards;
  }

  static Run store(Merger merger, RunFiles files) throws IOException {
    Run run = merger.run();
    files.requireWritable();
    Path file = files.pathOf(run);
    Main.ERR.println(
        Files.exists(file) ? "Already stored in " + file : "Stored in " + files.store(run));
    return run;
  }

  static Optional<String> absence(Merger merger) {
    return Optional.of(merger.missing().stream().map(Shard::toString).collect(joining(", ")))
        .filter(missing -> !missing.isEmpty())
        .map(missing -> "Missing: shard " + missing + ". The run is stored as incomplete.");
  }
}
