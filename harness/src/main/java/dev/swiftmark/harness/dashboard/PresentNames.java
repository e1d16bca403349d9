package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a lane's benchmarks are called now, so that their history goes on under those names. They
 * are those of its newest run and of its newest night, since a run by hand may have only a few.
 */
final class PresentNames {
  private final Set<String> names = new HashSet<>();
  private final Map<String, String> hashesByPath = new HashMap<>();
  private boolean hasRun;
  private boolean hasNight;

  /** Reads the head of each file, and at most two whole runs for each lane. */
  static Map<String, PresentNames> byLane(RunReader reader) {
    Map<String, PresentNames> lanes = new HashMap<>();
    for (List<Path> files : reader.filesById().descendingMap().values()) {
      for (Path file : files) {
        try {
          Run head = RunFiles.readHead(file);
          PresentNames lane = lanes.computeIfAbsent(head.lane(), unused -> new PresentNames());
          if (lane.wants(head)) lane.add(RunFiles.read(file));
        } catch (UserError | IOException ignored) {
          // The pass over the runs names this file.
        }
      }
    }
    return lanes;
  }

  private boolean wants(Run head) {
    return head.shard() == null && (!hasRun || (!hasNight && head.isNight()));
  }

  private void add(Run run) {
    boolean byPath = run.source().namedByPath() != null;
    // The names of a night from before paths are the ones that the newer run has replaced.
    if (byPath || hashesByPath.isEmpty()) names.addAll(namesIn(run));
    if (byPath) run.source().hashes().forEach(hashesByPath::putIfAbsent);
    hasRun = true;
    hasNight = run.isNight();
  }

  /** Gives the present name for each of a run's. No two of its benchmarks get the same one. */
  UnaryOperator<String> of(Run run, Renames listed) {
    Renames renames = listed.andPathsOf(run.source(), Run.Source.of(null, null, hashesByPath));
    if (renames.newNames().isEmpty()) return name -> name;
    Set<String> own = namesIn(run);
    Set<String> taken = new HashSet<>(own);
    Map<String, String> present = new HashMap<>();
    for (String old : own) {
      String renamed = follow(old, renames);
      present.put(old, taken.add(renamed) ? renamed : old);
    }
    return name -> present.computeIfAbsent(name, old -> follow(old, renames));
  }

  /** A benchmark can have been renamed more than once. */
  private String follow(String old, Renames renames) {
    return Stream.iterate(old, renames::apply)
        .limit(renames.newNames().size() + 1L)
        .filter(names::contains)
        .findFirst()
        .orElseGet(() -> renames.apply(old));
  }

  private static Set<String> namesIn(Run run) {
    Set<String> names = new TreeSet<>();
    for (Result result : run.results()) {
      names.add(result.benchmark());
      names.add(result.series().program());
    }
    return names;
  }
}
