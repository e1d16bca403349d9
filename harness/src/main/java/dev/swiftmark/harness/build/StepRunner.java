package dev.swiftmark.harness.build;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.InputReport;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.io.function.IOPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one step, whose inputs are ready.
 *
 * @param locate turns the steps' folders in a word into real ones
 * @param asksForInputs whether the tools are to say what they read, which takes them time
 * @param builds answers a diagnosis that asks whether another step succeeds
 */
record StepRunner(
    UnaryOperator<String> locate,
    boolean asksForInputs,
    IOPredicate<Step> builds,
    IOBiFunction<Host, Command, Completed> starter) {
  private static final int MOST_LINES = 30;
  private static final int LONGEST_LINE = 300;

  /** Returns the files that its tools say they read, or nothing if one of them could not say. */
  Optional<Set<Path>> run(Step step) throws IOException {
    Path folder = Files.createDirectories(Path.of(locate.apply(step.folder())));
    for (Map.Entry<String, Content> file : step.files().entrySet())
      file.getValue().writeTo(folder.resolve(file.getKey()));
    Set<Path> read = new HashSet<>();
    boolean complete = true;
    for (Step.Action action : step.actions()) {
      if (action instanceof Step.Run run) {
        Optional<List<String>> names = run(step, run, folder);
        names.ifPresent(all -> all.forEach(name -> read.add(folder.resolve(name))));
        complete &= names.isPresent();
      }
      if (action instanceof Step.Edit edit) edit(edit, folder);
      if (action instanceof Step.Take take)
        take(Path.of(locate.apply(take.input().path())), folder);
    }
    return complete ? Optional.of(read) : Optional.empty();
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

  private Optional<List<String>> run(Step step, Step.Run run, Path folder) throws IOException {
    InputReport report = asksForInputs ? run.report() : null;
    try {
      if (run.preferred() != null) return run(step, run.preferred(), report, folder);
    } catch (NotMeasured failure) {
      if (failure.status() == Status.TIMEOUT) throw failure;
    }
    return run(step, run.command(), report, folder);
  }

  private Optional<List<String>> run(
      Step step, Command command, @Nullable InputReport report, Path folder) throws IOException {
    Command located =
        command
            .withWords(command.words().stream().map(locate).toList())
            .with(report == null ? List.of() : report.options())
            .in(folder);
    Completed outcome = NotMeasured.containing(() -> runOn(step, located, folder));
    if (outcome.timedOut()) {
      throw new NotMeasured(
          Status.TIMEOUT,
          step.title() + " took more than " + command.limit().toMinutes() + " minutes.");
    }
    if (outcome.succeeded())
      return report == null
          ? Optional.of(List.of())
          : DependencyFiles.take(report.format(), folder, step.files().keySet(), outcome);
    Room.require(folder, outcome);
    Optional<InputReport> other =
        Optional.ofNullable(report).flatMap(asked -> asked.after(outcome.complaint()));
    if (other.isPresent()) return run(step, command, other.get(), folder);
    throw failure(step, located, outcome, folder);
  }

  private NotMeasured failure(Step step, Command located, Completed outcome, Path folder)
      throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("build.log"),
            located.pasteable() + "\n" + Secrets.hide(outcome.stdout() + outcome.stderr()));
    String excerpt = excerpt(Secrets.hide(outcome.complaint()), log);
    for (Step.Diagnosis diagnosis : step.diagnoses()) {
      Optional<NotMeasured> explained = diagnosis.explain(excerpt, builds);
      if (explained.isPresent()) return explained.get();
    }
    return new NotMeasured(Status.FAILED, step.title() + " failed:\n" + excerpt);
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
