package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides which files are shown, and names the others on the console and in the site. */
final class Intake {
  private final Console console;
  private final List<String> leftOut = new ArrayList<>();

  Intake(Console console) {
    this.console = console;
  }

  Optional<Run> read(Path file) {
    try {
      return Optional.of(RunFiles.read(file));
    } catch (UserError damaged) {
      leaveOut(file, damaged.getMessage());
    } catch (IOException unreadable) {
      leaveOut(file, UserError.describe(unreadable) + ". Restore it, or remove it.");
    }
    return Optional.empty();
  }

  boolean admits(Run run, Path file) {
    Optional<String> flaw = flaw(run, file);
    flaw.ifPresent(text -> leaveOut(file, file + " " + text));
    return flaw.isEmpty();
  }

  private static Optional<String> flaw(Run run, Path file) {
    if (run.shard() != null)
      return Optional.of(
          "is only shard " + run.shard() + " of a run. Join the shards with `swiftmark merge`.");
    if (!RunFiles.idOf(file).equals(run.id()))
      return Optional.of("holds the run " + run.id() + ". Name the file by its run's id.");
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

  void leaveOut(Path file, String why) {
    console.say("Left out: " + why);
    // The site is published, and the folders of this machine are not.
    leftOut.add(why.replace(file.toString(), file.getFileName().toString()));
  }

  List<String> leftOut() {
    return leftOut;
  }
}
