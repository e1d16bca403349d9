package dev.swiftmark.harness.jobs;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.harness.results.Merger;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the shards of a run, and stores them joined. */
public record Shards(RunFiles files, Console console) {
  /** Run files, their ids, or folders of them. */
  public List<Run> named(List<String> names) throws IOException {
    List<Run> shards = new ArrayList<>();
    for (String name : names) {
      if (Files.isDirectory(Path.of(name))) shards.addAll(under(Path.of(name)));
      else shards.add(RunFiles.read(files.find(name)));
    }
    return shards;
  }

  /** One that cannot be read is named, and then counts as missing. */
  List<Run> under(Path folder) throws IOException {
    List<Run> shards = new ArrayList<>();
    for (Path file : new RunFiles(folder).listAtAnyDepth()) {
      try {
        Optional.of(RunFiles.read(file)).filter(run -> run.shard() != null).ifPresent(shards::add);
      } catch (UserError unreadable) {
        console.say("Left out: " + unreadable.getMessage());
      }
    }
    if (shards.isEmpty())
      throw new UserError("There is no shard in " + folder + ". Make them with --shard K/N.");
    return shards;
  }

  /**
   * Returns the run as its file has it, which is an earlier one if the same shards were joined
   * before.
   */
  public Run store(Run joined) throws IOException {
    files.requireWritable();
    Path file = files.pathOf(joined);
    if (!Files.exists(file)) {
      console.say("Stored in " + files.store(joined));
      return joined;
    }
    console.say("Already stored in " + file);
    return RunFiles.read(file);
  }

  public static Optional<String> absence(Merger merger) {
    return Optional.of(merger.missing().stream().map(Shard::toString).collect(joining(", ")))
        .filter(missing -> !missing.isEmpty())
        .map(missing -> "Missing: shard " + missing + ". The run is stored as incomplete.");
  }
}
