package dev.swiftmark.harness.build;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Runs build steps, each at most once for its key, whichever thread or process asks first. */
public final class BuildCache {
  private static final String DONE = ".done";
  private static final int MOST_LINES = 30;
  private static final int LONGEST_LINE = 300;

  private final Path root;
  private final Host host;
  private final Map<String, Future<Path>> started = new ConcurrentHashMap<>();

  public BuildCache(Path root, Host host) {
    this.root = root;
    this.host = host;
  }

  /** Begins the step in the background. The host decides how many commands run at once. */
  public void start(Step step) {
    started.computeIfAbsent(step.key(), key -> Threads.UNBOUNDED.submit(() -> make(step)));
  }

  /** Returns the step's product, or throws {@link NotMeasured} with the compiler's message. */
  public Path build(Step step) throws IOException {
    start(step);
    return Threads.await(requireNonNull(started.get(step.key())));
  }

  /** Waits for what was begun and then not needed, so that nothing builds during a timing. */
  public void finish() throws IOException {
    for (int seen = 0; seen < started.size(); ) {
      seen = started.size();
      for (Future<Path> step : started.values()) {
        try {
          Threads.await(step);
        } catch (NotMeasured reportedByWhoeverNeededIt) {
          // Nothing to add.
        }
      }
    }
  }

  private Path make(Step step) throws IOException {
    Path folder = Path.of(locate(step.folder()));
    Path product = folder.resolve(step.product());
    if (isDone(folder, product)) return product;
    step.inputs().forEach(this::start);
    for (Step input : step.inputs()) build(input);
    // Built in place and marked at the end, so that what --verbose prints can be run again.
    try (Lock held = Lock.exclusive(Files.createDirectories(folder).resolve(".lock"), () -> {})) {
      if (isDone(folder, product)) return product;
      for (Map.Entry<String, Content> file : step.files().entrySet())
        file.getValue().writeTo(folder.resolve(file.getKey()));
      for (Command command : step.commands()) run(step, command, folder);
      if (!Files.exists(product)) {
        throw new NotMeasured(
            Status.FAILED,
            step.title() + " made no " + step.product() + ". Check the -Xswiftc flags.");
      }
      Files.write(folder.resolve(DONE), new byte[0]);
      return product;
    }
  }

  private static boolean isDone(Path folder, Path product) {
    return Files.exists(folder.resolve(DONE)) && Files.exists(product);
  }

  private void run(Step step, Command command, Path folder) throws IOException {
    Command located =
        new Command(
            command.words().stream().map(this::locate).toList(),
            command.environment(),
            folder,
            command.limit());
    Completed outcome =
        host.run(
            located
                .inheriting("PATH", "HOME")
                .withEnvironment(Map.of("TMPDIR", folder.toString())));
    if (outcome.timedOut()) {
      throw new NotMeasured(
          Status.TIMEOUT,
          step.title() + " took more than " + command.limit().toMinutes() + " minutes.");
    }
    if (outcome.succeeded()) return;
    Path log =
        Files.writeString(
            folder.resolve("build.log"),
            located.pasteable() + "\n" + outcome.stdout() + outcome.stderr());
    throw new NotMeasured(
        Status.FAILED, step.title() + " failed:\n" + excerpt(outcome.complaint(), log));
  }

  /** From the first error on, as warnings or a long command line can come before it. */
  static String excerpt(String output, Path log) {
    List<String> lines = output.lines().toList();
    int first =
        IntStream.range(0, lines.size())
            .filter(
                i -> lines.get(i).contains("error:") && !lines.get(i).contains("command failed"))
            .findFirst()
            .orElse(0);
    List<String> shown =
        lines.stream()
            .skip(first)
            .limit(MOST_LINES)
            .map(line -> line.substring(0, Math.min(line.length(), LONGEST_LINE)))
            .toList();
    return String.join("\n", shown) + (shown.equals(lines) ? "" : "\nThe full log is in " + log);
  }

  private String locate(String word) {
    return word.replace(Step.CACHE, root.toString());
  }
}
