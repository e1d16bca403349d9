package dev.swiftmark.harness.measure;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Lock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every other swiftmark on this machine, whoever runs it, from working during a timing. One
 * that waits is let in between two rounds of timings. A process needs only one of these.
 */
public final class MachineLock {
  /** Names a file to lock in place of the one that all share. */
  public static final String FILE_PROPERTY = "swiftmark.timingLock";

  // Not TMPDIR, which differs between users and jobs.
  private static final String SHARED_FILE = "/tmp/swiftmark-timing.lock";

  /** The right to work beside others, until it is closed. */
  public interface Permit extends AutoCloseable {
    @Override
    void close() throws IOException;
  }

  private final Path file;
  private final Console console;
  private @Nullable Lock held;
  private int permits;

  public MachineLock(Path file, Console console) {
    this.file = file;
    this.console = console;
  }

  public static MachineLock ofThisMachine(Home home, Console console) {
    Path shared = Path.of(System.getProperty(FILE_PROPERTY, SHARED_FILE)).toAbsolutePath();
    boolean usable =
        Files.isWritable(Files.exists(shared) ? shared : requireNonNull(shared.getParent()));
    return new MachineLock(usable ? shared : home.root().resolve("timing.lock"), console);
  }

  /** For installing, planning, building and counting. */
  public synchronized Permit forWork() throws IOException {
    if (permits == 0) {
      Files.createDirectories(requireNonNull(file.getParent()));
      try (Lock inLine = Lock.shared(queue(), () -> {})) {
        held =
            signed(
                Lock.shared(
                    file,
                    () ->
                        console.say("Waiting for " + holder() + " to finish a round of timings.")));
      }
    }
    permits++;
    return () -> {
      synchronized (this) {
        if (--permits == 0) release();
      }
    };
  }

  /** The caller must hold no permit for work. */
  public synchronized Permit forTiming() throws IOException {
    held =
        signed(
            Lock.exclusive(
                file,
                () ->
                    console.say(
                        "Waiting for "
                            + holder()
                            + ", so that timings have the machine to themselves.")));
    return this::release;
  }

  /**
   * Called between two rounds of timings. It returns when those who waited have done their work.
   */
  synchronized void letOthersWork() throws IOException {
    Optional<Lock> emptyQueue = Lock.ifFree(queue());
    if (emptyQueue.isEmpty()) release();
    // The queue is free once all who stood in it are inside.
    (emptyQueue.isPresent() ? emptyQueue.get() : Lock.exclusive(queue(), () -> {})).close();
    if (held == null) forTiming();
  }

  /** For reading, changing and replacing a file that another swiftmark may be changing too. */
  public Lock forRewriting() throws IOException {
    return Lock.exclusive(Path.of(file + ".rewriting"), () -> {});
  }

  private synchronized void release() throws IOException {
    if (held != null) held.close();
    held = null;
  }

  private Path queue() {
    return Path.of(file + ".queue");
  }

  private static Lock signed(Lock lock) {
    lock.sign();
    return lock;
  }

  private String holder() {
    return Lock.signer(file)
        .map(
            process ->
                "swiftmark's process "
                    + process.pid()
                    + process.info().user().map(user -> " (of " + user + ")").orElse(""))
        .orElse("another swiftmark");
  }
}
