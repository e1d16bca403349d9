package dev.swiftmark.harness.build;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;

/** Runs build steps, each at most once for its key, whichever thread or process asks first. */
public final class BuildCache {
  private static final String DONE = ".done";
  private static final int MOST_LINES = 30;
  private static final int LONGEST_LINE = 300;

  private final Path root;

  private final Map<String, Future<Path>> started = new ConcurrentHashMap<>();

  public BuildCache(Path root) {
    this.root = root;
  }

  /** Begins the step in the background. The host decides how many commands run at once. */
  public void start(Step step) {
    Future<Path> unused = future(step);
  }

  private Future<Path> future(Step step) {
    return started.computeIfAbsent(step.key(), key -> Threads.UNBOUNDED.submit(() -> make(step)));
  }

  /** Returns the step's product, or throws {@link NotMeasured} with the compiler's message. */
  public Path build(Step step) throws IOException {
    return Threads.await(future(step));
  }

  /** Waits for what was begun and then not needed, so that nothing builds during a timing. */
  public void finish() throws IOException {
    for (int seen = 0; seen < started.size(); ) {
      seen = started.size();
      for (Future<Path> step : started.values()) succeeds(step);
    }
  }

  private static boolean succeeds(Future<Path> step) throws IOException {
    return NotMeasured.isPossible(() -> Threads.await(step));
  }

  private Path make(Step step) throws IOException {
    Path folder = Path.of(locate(step.folder()));
    Path product = folder.resolve(step.product());
    if (isDone(folder, product)) return product;
    step.inputs().forEach(this::start);
    for (Step input : step.inputs()) build(input);
    // Built in place and marked at the end, so that what --verbose prints can be run again.
    try (Lock held = Lock.exclusive(Path.of(Files.createDirectories(folder) + ".lock"), () -> {})) {
      if (isDone(folder, product)) return product;
      for (Map.Entry<String, Content> file : step.files().entrySet())
        file.getValue().writeTo(folder.resolve(file.getKey()));
      for (Step.Action action : step.actions()) {
        if (action instanceof Step.Run run) run(step, run.command(), folder);
        if (action instanceof Step.Edit edit) edit(edit, folder);
        if (action instanceof Step.Take take) take(build(take.input()), folder);
      }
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

  private static void take(Path file, Path folder) throws IOException {
    Files.copy(file, folder.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
  }

  private static void edit(Step.Edit edit, Path folder) throws IOException {
    Path file = folder.resolve(edit.file());
    Path original =
        Files.move(file, folder.resolve("original"), StandardCopyOption.REPLACE_EXISTING);
    try (Writer changed = Files.newBufferedWriter(file)) {
      edit.copy().accept(original, changed);
    }
    Files.delete(original);
  }

  private void run(Step step, Command command, Path folder) throws IOException {
    Command located =
        command.withWords(command.words().stream().map(this::locate).toList()).in(folder);
    Completed outcome = NotMeasured.containing(() -> runOn(step, located, folder));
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
    String excerpt = excerpt(outcome.complaint(), log);
    for (Step.Diagnosis diagnosis : step.diagnoses()) {
      Optional<NotMeasured> explained =
          diagnosis.explain(excerpt, other -> succeeds(future(other)));
      if (explained.isPresent()) throw explained.get();
    }
    throw new NotMeasured(Status.FAILED, step.title() + " failed:\n" + excerpt);
  }

  /** The cache is always this machine's, so another host gets and returns copies. */
  private Completed runOn(Step step, Command command, Path folder) throws IOException {
    for (Step input : step.inputs()) step.host().put(Path.of(locate(input.folder())));
    step.host().put(folder);
    Completed outcome =
        step.host().run(command.inheriting("PATH", "HOME").withTemporaryFolder(folder));
    Path made = outcome.succeeded() ? step.host().get(folder) : folder;
    if (!made.equals(folder))
      FileUtils.copyDirectory(
          made.toFile(),
          folder.toFile(),
          null,
          true,
          StandardCopyOption.REPLACE_EXISTING,
          StandardCopyOption.COPY_ATTRIBUTES);
    return outcome;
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
    boolean whole = shown.equals(lines.subList(first, lines.size()));
    // Without the folders of other steps, cells that fail alike have one reason.
    return String.join("\n", shown).replaceAll("/\\S*/builds/\\p{XDigit}{32}/", "")
        + (whole ? "" : "\nThe full log is in " + log);
  }

  private String locate(String word) {
    return word.replace(Step.CACHE, root.toString());
  }
}
