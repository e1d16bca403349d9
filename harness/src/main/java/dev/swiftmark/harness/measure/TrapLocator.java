package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/**
 * Finds the message and the line of a trap, which an optimized program does not print. The program
 * is built again without optimization and with its lines, and is run under Swift's backtracer.
 */
final class TrapLocator {
  private static final Pattern MESSAGE =
      Pattern.compile(
          "(?m)((?:Fatal error|Precondition failed|Assertion failed|Swift runtime failure).*?)(?:"
              + " \\*\\*\\*)?$");
  private static final Pattern FRAME = Pattern.compile("(?m)^ *\\d+ .* at (.+):([1-9]\\d*):\\d+$");
  private static final Pattern OWN_WORDS =
      Pattern.compile("(?m)^(.+):\\d+: (?:Fatal error|Precondition failed)");

  /** The runtime prints such an error itself, and by then the line that threw it is on no stack. */
  private static final String UNCAUGHT_ERROR = "Fatal error: Error raised at top level";

  private final Workbench workbench;

  TrapLocator(Workbench workbench) {
    this.workbench = workbench;
  }

  /** The failure, with where it happened or the command that shows that. */
  NotMeasured locate(NotMeasured.Trapped trap, Cell cell, Task task) throws IOException {
    boolean saidItself =
        OWN_WORDS
            .matcher(trap.output())
            .results()
            .anyMatch(said -> fileOf(said.group(1), cell).isPresent());
    if (saidItself || trap.output().contains(UNCAUGHT_ERROR) || cell.role() == Cell.Role.OWN)
      return trap;
    Optional<String> found = canLocate(cell) ? rerun(cell, task) : Optional.empty();
    String more = found.isPresent() ? found.get() : advice(cell, task);
    return new NotMeasured(trap.status(), trap.reason() + "\n" + more);
  }

  /** A package would be built all over again, so that waits until Onone is asked for. */
  private static boolean canLocate(Cell cell) {
    return cell.runner() == LocalRunner.LINUX
        && Files.exists(backtracer(cell))
        && (cell.benchmark().program().fromPackage() == null || cell.level() == Optimization.Onone);
  }

  private static Path backtracer(Cell cell) {
    return cell.toolchain()
        .resources()
        .resolve("../../libexec/swift/linux/swift-backtrace")
        .normalize();
  }

  private Optional<String> rerun(Cell cell, Task task) throws IOException {
    Flags flags =
        new Flags(
            Command.of(cell.flags().given(), "-g").words(),
            Command.of(cell.flags().words(), "-g").words());
    String backtrace =
        "enable=yes,interactive=no,color=no,threads=crashed,registers=none,images=none,limit=14,top=0,swift-backtrace="
            + backtracer(cell);
    Cell traced =
        cell.building(cell.benchmark(), Optimization.Onone, flags)
            .as(Cell.Role.OWN)
            .invoking(cell.invocation().withMoreVariables(Map.of("SWIFT_BACKTRACE", backtrace)));
    try {
      workbench.runOnce(traced, Variant.UNSTRIPPED, task, "at Onone");
      return Optional.of("Built at Onone and run again, it did not trap.");
    } catch (NotMeasured.Trapped again) {
      return describe(again.output(), cell);
    } catch (NotMeasured otherwise) {
      return Optional.empty();
    }
  }

  private static Optional<String> describe(String output, Cell cell) {
    Matcher message = MESSAGE.matcher(output);
    String says = message.find() ? ": " + message.group(1) : ".";
    return FRAME
        .matcher(output)
        .results()
        .flatMap(
            frame -> fileOf(frame.group(1), cell).map(file -> file + ":" + frame.group(2)).stream())
        .findFirst()
        .map(line -> "Built at Onone, it traps at " + line + says);
  }

  private static Optional<String> fileOf(String path, Cell cell) {
    Set<String> files = cell.benchmark().sources().files().keySet();
    // A message names a file by its module and its last name alone.
    return files.stream()
        .filter(file -> ("/" + path).endsWith("/" + file))
        .findFirst()
        .or(
            () ->
                files.stream()
                    .filter(
                        file ->
                            path.matches(
                                "(?!Swift/)\\w+/" + Pattern.quote(FilenameUtils.getName(file))))
                    .findFirst());
  }

  private List<String> blocksOf(Cell cell, Task task) throws IOException {
    if (task.block().isEmpty() || !workbench.hasRun(cell)) return List.of();
    return Block.listedIn(workbench.firstRun(cell)).stream()
        .filter(block -> block.id() == task.block().getAsLong())
        .map(Block::fullName)
        .toList();
  }

  /** It is empty where the command would be the one that is running. */
  private String advice(Cell cell, Task task) throws IOException {
    String target = Hardware.IS_MAC ? "macos" : "linux-dynamic";
    if (cell.level() == Optimization.Onone
        && cell.target().id().equals(target)
        && cell.runner() instanceof LocalRunner) return "";
    Command run =
        Command.of("swiftmark", "run", Project.around(Path.of("")).pathOf(cell.benchmark().name()))
            .withEach("--filter", blocksOf(cell, task))
            .with("--opt", "Onone", "--target", target, "--runner", "local")
            .withEach(
                "--toolchain",
                cell.toolchain().image().isPresent() ? List.of() : List.of(cell.toolchain().name()))
            .with(Flags.asOptions(cell.flags().given()))
            .with(Given.of(cell.invocation(), null).options());
    return "To see the message and the line, run: "
        + (cell.arguments().isEmpty() ? run : run.with("--", cell.arguments())).pasteable();
  }
}
