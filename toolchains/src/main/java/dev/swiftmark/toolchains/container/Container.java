package dev.swiftmark.toolchains.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.Info;
import dev.swiftmark.toolchains.archive.Unpacker;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.ExecConfig;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.images.builder.Transferable;

/**
 * A running container with no network. Files are copied in and out, so its engine can be remote.
 */
final class Container implements Host.ForBuilds {
  private final String image;
  private final Command cat;
  private final Scratch scratch;
  private final Console console;
  private final GenericContainer<?> container;
  private final Semaphore cores = new Semaphore(Threads.cores(), true);
  private final Once<String, Path> copied = new Once<>();
  private final PipedOutputStream lifeline = new PipedOutputStream();

  Container(String image, @Nullable Path ownCat, Scratch scratch, Console console) {
    this.image = image;
    this.scratch = scratch;
    this.console = console;
    cat = ownCat == null ? Command.of("cat") : Command.of(ownCat, "cat");
    container = new GenericContainer<>(image);
    if (ownCat != null) container.withCopyToContainer(new Tree(ownCat), ownCat.toString());
  }

  /**
   * The container lives while cat has input, and its input is a connection to this process. So even
   * SIGKILL leaves none behind.
   */
  void start() throws IOException {
    console.say("Starting a container of " + image + ".");
    container
        .withNetworkMode("none")
        .withCreateContainerCmdModifier(
            create -> {
              create.withEntrypoint(cat.words()).withCmd(List.of()).withUser("0");
              create.withAttachStdin(true).withStdinOpen(true).withStdInOnce(true);
              requireNonNull(create.getHostConfig()).withAutoRemove(true);
            });
    ask(
        "start",
        () -> {
          container.start();
          return Engine.client()
              .attachContainerCmd(container.getContainerId())
              .withStdIn(new PipedInputStream(lifeline))
              .withStdOut(true)
              .withFollowStream(true)
              .exec(new ResultCallback.Adapter<Frame>());
        });
  }

  @Override
  public Completed run(Command command) throws IOException {
    console.detail(() -> "# in " + image + "\n" + command.pasteable());
    ExecConfig.ExecConfigBuilder exec =
        ExecConfig.builder()
            .command(command.words().toArray(String[]::new))
            .envVars(command.environment());
    if (command.folder() != null) exec.workDir(command.folder().toString());
    cores.acquireUninterruptibly();
    try {
      return Threads.await(
          CompletableFuture.supplyAsync(() -> execute(exec.build()), Threads.UNBOUNDED)
              .completeOnTimeout(
                  Completed.TIMED_OUT, command.limit().toMillis(), TimeUnit.MILLISECONDS));
    } finally {
      cores.release();
    }
  }

  private Completed execute(ExecConfig exec) {
    return ask(
        "run a command in",
        () -> {
          try {
            var result = container.execInContainer(exec);
            return new Completed(
                result.getExitCode(), false, result.getStdout(), result.getStderr());
          } catch (InterruptedException interrupted) {
            throw new InterruptedIOException();
          }
        });
  }

  /** Not again while it is unchanged, since another command may be reading it. */
  @Override
  public Path put(Path file) throws IOException {
    Tree tree = new Tree(file);
    if (cat.words().contains(file.toString())) return file;
    return copied.get(
        tree.stamp(),
        () ->
            ask(
                "copy " + file.getFileName() + " into",
                () -> {
                  container.copyFileToContainer(tree, file.toString());
                  return file;
                }));
  }

  @Override
  public String identity() {
    return container.getContainerInfo().getImageId();
  }

  @Override
  public boolean has(Path path) throws IOException {
    return run(Command.of("test", "-e", path)).succeeded();
  }

  @Override
  public Path get(Path path) throws IOException {
    Path folder = scratch.newFolder();
    Unpacker unpacker = new Unpacker(folder, name -> true);
    try (InputStream tar =
        ask(
            "copy " + path.getFileName() + " out of",
            Engine.client().copyArchiveFromContainerCmd(container.getContainerId(), path.toString())
                ::exec)) {
      unpacker.unpackTar(tar);
    }
    unpacker.link();
    return folder.resolve(path.getFileName());
  }

  @Override
  public Hardware hardware() throws IOException {
    Info engine = ask("describe", Engine.client().infoCmd()::exec);
    String architecture = Hardware.architecture(String.valueOf(engine.getArchitecture()));
    return new Hardware(
        Hardware.cpuIn(run(cat.with("/proc/cpuinfo")).stdout()).orElse(architecture),
        Objects.requireNonNullElse(engine.getNCPU(), 1),
        image + " in a container, " + architecture);
  }

  void remove() {
    container.stop();
  }

  /** The library reports every failure unchecked, and wrapped several times. */
  private <T> T ask(String doing, IOSupplier<T> engine) {
    try {
      return engine.get();
    } catch (IOException | RuntimeException failure) {
      throw new UserError(
          "Cannot %s a container of %s: %s. Check the image's name, and that the engine is running."
              .formatted(doing, image, cause(failure)));
    }
  }

  private static String cause(Exception failure) {
    Throwable root = ExceptionUtils.getRootCause(failure);
    // As the library ends when Podman reports that a pull failed.
    if (root instanceof NullPointerException) return "the image cannot be pulled";
    return String.valueOf(root.getMessage())
        .replaceFirst("(?s).*\"message\":\"(.*?)\"[,}].*", "$1")
        .strip();
  }

  /** A local file or folder. Links are followed, since what they lead to is not in the image. */
  private record Tree(Path root) implements Transferable {
    private List<Path> paths() throws IOException {
      try (Stream<Path> paths = Files.walk(root)) {
        return paths.sorted().toList();
      }
    }

    String stamp() throws IOException {
      Digest stamp = new Digest();
      for (Path path : paths()) stamp.addStamp(path);
      return stamp.finish();
    }

    @Override
    public long getSize() {
      return FileUtils.sizeOf(root.toFile());
    }

    @Override
    public void transferTo(TarArchiveOutputStream tar, String destination) {
      try {
        for (Path path : paths()) {
          TarArchiveEntry entry = new TarArchiveEntry(path, path.toString());
          entry.setIds(0, 0);
          entry.setMode(entry.getMode() | 0755);
          tar.putArchiveEntry(entry);
          if (!entry.isDirectory()) Files.copy(path, tar);
          tar.closeArchiveEntry();
        }
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }
}
