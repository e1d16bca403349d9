package dev.swiftmark.harness.measure;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Lock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps every other swiftmark on this machine, whoever runs it, from working during a timing. */
public final class MachineLock {
  // Not TMPDIR, which differs between users and jobs.
  private static final Path SHARED_FILE = Path.of("/tmp/swiftmark-timing.lock");

  private final Path file;
  private final Console console;

  public MachineLock(Home home, Console console) throws IOException {
    boolean usable =
        Files.isWritable(
            Files.exists(SHARED_FILE) ? SHARED_FILE : requireNonNull(SHARED_FILE.getParent()));
    this.file = usable ? SHARED_FILE : Files.createDirectories(home.root()).resolve("timing.lock");
    this.console = console;
  }

  public Lock forBuilding() throws IOException {
    return Lock.shared(
        file, () -> console.say("Waiting for another swiftmark to finish its timings."));
  }

  Lock forTiming() throws IOException {
    return Lock.exclusive(
        file,
        () ->
            console.say(
                "Waiting for another swiftmark, so that timings have the machine to themselves."));
  }
}
