package dev.swiftmark.toolchains.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.UserError;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** This machine. It runs at most one command for each core; the others wait their turn. */
public final class LocalHost implements Host.ForBuilds, AutoCloseable {
  private static final int MOST_OUTPUT = 16 << 20;

  private final Console console;
  private final Semaphore cores = new Semaphore(Threads.cores(), true);
  private final Set<Process> running = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public LocalHost(Console console) {
    this.console = console;
  }

  @Override
  public Completed run(Command command) throws IOException {
    cores.acquireUninterruptibly();
    try {
      if (closed) throw new InterruptedIOException();
      Completed completed = execute(command);
      // Ctrl-C reaches our children as it reaches us, and their end is no result to report.
      if (!completed.succeeded()) Thread.sleep(50);
      if (closed) throw new InterruptedIOException();
      return completed;
    } catch (InterruptedException interrupted) {
      throw new InterruptedIOException();
    } finally {
      cores.release();
    }
  }

  private Completed execute(Command command) throws IOException, InterruptedException {
    console.detail(command::pasteable);
    ProcessBuilder builder =
        new ProcessBuilder(command.words()).redirectInput(new File("/dev/null"));
    builder.environment().clear();
    builder.environment().putAll(command.environmentOnThisMachine());
    if (command.folder() != null) builder.directory(command.folder().toFile());
    Watchdog.start();
    Process process;
    try {
      process = builder.start();
    } catch (IOException cannotStart) {
      return new Completed(127, false, "", UserError.describe(cannotStart));
    }
    running.add(process);
    Watchdog.watch(process);
    try {
      Future<String> stdout = Threads.UNBOUNDED.submit(() -> read(process.getInputStream()));
      Future<String> stderr = Threads.UNBOUNDED.submit(() -> read(process.getErrorStream()));
      if (!process.waitFor(command.limit().toMillis(), TimeUnit.MILLISECONDS))
        return Completed.TIMED_OUT;
      return new Completed(
          process.exitValue(), false, Threads.await(stdout), Threads.await(stderr));
    } finally {
      end(process);
      running.remove(process);
      Watchdog.forget(process);
    }
  }

  private static String read(InputStream stream) throws IOException {
    try (stream) {
      String start = new String(stream.readNBytes(MOST_OUTPUT), UTF_8);
      stream.transferTo(OutputStream.nullOutputStream());
      return start;
    }
  }

  private static void end(Process process) {
    if (process.isAlive()) Watchdog.end(process.toHandle());
  }

  @Override
  public Path put(Path file) {
    return file;
  }

  @Override
  public Path get(Path path) {
    return path;
  }

  @Override
  public boolean has(Path path) {
    return Files.exists(path);
  }

  @Override
  public String identity() {
    return "";
  }

  @Override
  public Hardware hardware() throws IOException {
    return Hardware.here();
  }

  /** Ends every command that is still running. */
  @Override
  public void close() {
    closed = true;
    running.forEach(LocalHost::end);
  }
}
