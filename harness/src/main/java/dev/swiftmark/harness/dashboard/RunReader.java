package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the runs of a folder, whatever their files are called, and reads those that can be shown.
 */
final class RunReader {
  /** A run, and the file that it was read from. */
  record StoredRun(Run run, Path file) {}

  private final LeftOutFiles leftOut;

  /** The file that is named by the id comes first. */
  private final NavigableMap<String, List<Path>> filesById = new TreeMap<>();

  RunReader(RunFiles files, LeftOutFiles leftOut) throws IOException {
    this.leftOut = leftOut;
    for (Path file : files.list()) note(RunFiles.idOf(file), file);
    for (Path file : files.listOtherJson()) {
      if (!Features.isTable(file)) read(file).ifPresent(run -> note(run.id(), file));
    }
  }

  private void note(String id, Path file) {
    filesById.computeIfAbsent(id, unused -> new ArrayList<>()).add(file);
  }

  /** Each run's files, from the oldest run to the newest. */
  NavigableMap<String, List<Path>> filesById() {
    return filesById;
  }

  /** Takes the first of a run's files that is fit to show, and names the others as left out. */
  Optional<StoredRun> take(String id) {
    Optional<StoredRun> taken = Optional.empty();
    for (Path file : filesById.getOrDefault(id, List.of())) {
      if (taken.isPresent())
        leftOut.add(
            file,
            "%s holds the same run as %s, which is shown."
                .formatted(file, taken.get().file().getFileName()));
      else
        taken =
            read(file).filter(run -> admits(run, id, file)).map(run -> new StoredRun(run, file));
    }
    return taken;
  }

  private Optional<Run> read(Path file) {
    try {
      return Optional.of(RunFiles.read(file));
    } catch (UserError damaged) {
      leftOut.add(file, damaged.getMessage());
    } catch (IOException unreadable) {
      leftOut.add(file, UserError.describe(unreadable) + ". Restore it, or remove it.");
    }
    return Optional.empty();
  }

  private boolean admits(Run run, String id, Path file) {
    Optional<String> flaw = flaw(run, id);
    flaw.ifPresent(text -> leftOut.add(file, file + " " + text));
    return flaw.isEmpty();
  }

  private static Optional<String> flaw(Run run, String id) {
    if (run.shard() != null)
      return Optional.of(
          "is only shard " + run.shard() + " of a run. Join the shards with `swiftmark merge`.");
    if (!id.equals(run.id()))
      return Optional.of("holds the run " + run.id() + ". Name the file by its run's id.");
    if (!RunFiles.isId(id)) return Optional.of("has no valid 'id'. Restore it, or remove it.");
    if (Pairing.isAmbiguous(run.results(), Set.of()))
      return Optional.of("has several results for one series. Restore it, or remove it.");
    if (!isTime(run.startedAt()))
      return Optional.of("has no valid 'startedAt'. Restore it, or remove it.");
    return Optional.empty();
  }

  private static boolean isTime(String text) {
    try {
      return Instant.parse(String.valueOf(text)).toEpochMilli() >= 0;
    } catch (DateTimeException | ArithmeticException invalid) {
      return false;
    }
  }
}
