package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.Supplies;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.swiftorg.Sdks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run file says besides its results, gathered while the run goes on. */
final class RunDraft {
  private final Instant startedAt = Instant.ofEpochMilli(System.currentTimeMillis());
  private final Future<Run> outline;

  private final Recorder recorder;
  private final Sdks sdks;
  private final List<Cell> cells;

  RunDraft(Plan plan, Recorder recorder, Supplies supplies) {
    this.recorder = recorder;
    this.sdks = supplies.sdks();
    this.cells = plan.cells();
    Host host = supplies.host();
    outline = Threads.UNBOUNDED.submit(() -> outline(plan, host));
  }

  private Run outline(Plan plan, Host host) throws IOException {

    Map<String, Toolchain.Identity> toolchains = new LinkedHashMap<>();
    for (Cell cell : plan.cells()) {

      toolchains.put(cell.toolchain().name(), cell.toolchain().identity());
    }
    Run run =
        new Run(
            Run.SCHEMA,
            Run.newId(startedAt),
            startedAt.toString(),
            false,
            null,
            recorder.machines(),
            List.copyOf(toolchains.values()),
            new Run.Source(commit(host), Map.of()),
            List.of(),
            List.of());
    // Jackson is slow to start, and here that costs no time.
    RunFiles.toJson(run);
    return run;
  }

  private static @Nullable String commit(Host host) {
    Stream<Path> upwards =
        Stream.iterate(Settings.HERE.toAbsolutePath(), Objects::nonNull, Path::getParent);
    if (upwards.noneMatch(folder -> Files.exists(folder.resolve(".git")))) return null;
    try {
      Completed git =
          host.run(
              Command.of("git", "rev-parse", "--verify", "-q", "HEAD").inheriting("PATH", "HOME"));
      return git.succeeded() ? git.stdout().strip() : null;
    } catch (IOException interrupted) {
      return null;
    }
  }

  Run finish(List<Result> results, boolean complete) throws IOException {
    Run run = Threads.await(outline);
    return new Run(
        run.schema(),
        run.id(),
        run.startedAt(),
        complete,
        null,
        recorder.machines(),
        run.toolchains().stream().map(sdks::withUsed).toList(),
        new Run.Source(run.source().commit(), recorder.sourceHashes(cells)),
        results,
        List.of());
  }
}
