package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.dashboard.Dashboard;
import dev.swiftmark.harness.git.GitTree;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.SourceParts;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.swiftorg.Sdks;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** What a run file says besides its results, gathered while the run goes on. */
final class RunDraft {
  private final Instant startedAt = Instant.ofEpochMilli(System.currentTimeMillis());
  private final List<Cell> cells;
  private final Session session;
  private final Sdks sdks;
  private final Future<GitTree.State> tree;

  /** What swiftmark itself stores in {@code results} is no edit to the tree. */
  RunDraft(List<Cell> cells, Session session, Workspace workspace, RunFiles results) {
    this.cells = cells;
    this.session = session;
    sdks = workspace.prerequisites().sdks();
    tree =
        Threads.UNBOUNDED.submit(
            () -> {
              // Jackson is slow to start, and here that costs no time.
              RunFiles.toJson(
                  Run.of(
                      startedAt,
                      List.of(),
                      List.of(),
                      Run.Source.of(null, null, Map.of()),
                      List.of()));
              return workspace.git().state(path -> isOutput(path, results));
            });
  }

  private static boolean isOutput(Path path, RunFiles results) {
    return path.startsWith(results.folder().toAbsolutePath().normalize())
        || Stream.iterate(path, Objects::nonNull, Path::getParent).anyMatch(Dashboard::isSite);
  }

  Run finish(List<Result> results) throws IOException {

    Map<String, Toolchain.Identity> toolchains = new LinkedHashMap<>();
    for (Cell cell : cells)
      toolchains.computeIfAbsent(
          cell.toolchain().name(), unused -> sdks.withUsed(cell.toolchain().identity()));
    Map<String, SourceParts> parts = new HashMap<>();
    for (Cell cell : cells)
      parts.computeIfAbsent(cell.benchmark().name(), unused -> SourceParts.of(cell.benchmark()));
    GitTree.State state = Threads.await(tree);
    return Run.of(
        startedAt,
        session.machines(),
        List.copyOf(toolchains.values()),
        Run.Source.of(state.commit(), state.dirty(), session.sourceHashes(cells))
            .with(session.given(cells))
            .withParts(parts)
            .in(state.remote() == null ? null : state.remote().address()),
        results);
  }
}
