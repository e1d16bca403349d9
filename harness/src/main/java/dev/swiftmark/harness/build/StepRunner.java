package dev.swiftmark.harness.build;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.base.Secrets;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.io.function.IOPredicate;

/**
 * Carries out one step, whose inputs are ready.
 *
 * @param locate turns the steps' folders in a word into real ones
 * @param builds answers a diagnosis that asks whether another step succeeds
 */
record StepRunner(
    UnaryOperator<String> locate,
    IOPredicate<Step> builds,
    IOBiFunction<Host, Command, Completed> starter) {
  private static final int MOST_LINES = 30;
  private static final int LONGEST_LINE = 300;

  void run(Step step) throws IOException {
    Path folder = Files.createDirectories(Path.of(locate.apply(step.folder())));
    for (Map.Entry<String, Content> file : step.files().entrySet())
      file.getValue().writeTo(folder.resolve(file.getKey()));
    for (Step.Action action : step.actions()) {
      if (action instanceof Step.Run run) run(step, run.command(), folder);
      if (action instanceof Step.Edit edit) edit(edit, folder);
      if (action instanceof Step.Take take)
        take(Path.of(locate.apply(take.input().path())), folder);
    }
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
    Command located = command.withWords(command.words().stream().map(locate).toList()).in(folder);
    Completed outcome = NotMeasured.containing(() -> runOn(step, located, folder));
    if (outcome.timedOut()) {
      throw new NotMeasured(
          Status.TIMEOUT,
          step.title() + " took more than " + command.limit().toMinutes() + " minutes.");
    }
    if (outcome.succeeded()) return;
    requireRoom(folder, outcome);
    Path log =
        Files.writeString(
            folder.resolve("build.log"),
            located.pasteable() + "\n" + Secrets.hide(outcome.stdout() + outcome.stderr()));
    String excerpt = excerpt(Secrets.hide(outcome.complaint()), log);
    for (Step.Diagnosis diagnosis : step.diagnoses()) {
      Optional<NotMeasured> explained = diagnosis.explain(excerpt, builds);
      if (explained.isPresent()) throw explained.get();
    }
    throw new NotMeasured(Status.FAILED, step.title() + " failed:\n" + excerpt);
  }

  /** A full disk is no result of the program's. A linker that maps its output just crashes. */
  private static void requireRoom(Path folder, Completed failed) throws IOException {
    long doubtful = failed.complaint().contains("No space left") ? 1 << 30 : 32 << 20;
    if (Files.getFileStore(folder).getUsableSpace() < doubtful)
      throw new IOException(folder + ": No space left on device");
  }

  /** The cache is always this machine's, so another host gets and returns copies. */
  private Completed runOn(Step step, Command command, Path folder) throws IOException {
    for (Step input : step.inputs()) step.host().put(Path.of(locate.apply(input.folder())));
    step.host().put(folder);
    Completed outcome =
        starter.apply(step.host(), command.inheriting("PATH", "HOME").withTemporaryFolder(folder));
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
    boolean whole =
        shown.equals(lines.subList(first, lines.size()))
            && lines.stream().limit(first).allMatch(line -> line.contains("command failed"));
    // Without the folders of other steps, cells that fail alike have one reason.
    return String.join("\n", shown).replaceAll("/\\S*/builds/\\p{XDigit}{32}/", "")
        + (whole ? "" : "\nThe full log is in " + log);
  }
}
