package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.targets.valgrind.Valgrind;
import dev.swiftmark.targets.valgrind.ValgrindRun;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.function.IOFunction;

/** Runs programs under Valgrind, on the hosts of their runners. */
final class ValgrindRuns {
  /** Callgrind slows a program some thirty times, and more where the machine is busy. */
  private static final int MOST_SLOWDOWN = 200;

  private static final Duration START_UP = Duration.ofSeconds(30);

  private final Workbench workbench;
  private final Equipment equipment;

  private final Once<Boolean, Valgrind> found = new Once<>();

  ValgrindRuns(Workbench workbench, Equipment equipment) {
    this.workbench = workbench;
    this.equipment = equipment;
  }

  /** Finds or fetches it, once. */
  Valgrind valgrind() throws IOException {
    try {
      return found.get(true, () -> Valgrind.require(equipment.prerequisites()));
    } catch (NotMeasured lacking) {
      throw NotMeasured.blocked(
          "Valgrind, which counts instructions, cannot be had. " + lacking.reason());
    }
  }

  /**
   * Reads a run before its files are removed. The program is known to work, so a failure is
   * Valgrind's, and leaves the figure unsupported.
   *
   * @param work the processor time that the same takes without Valgrind
   */
  <T> T run(
      Cell cell,
      Variant variant,
      Task task,
      Valgrind.Mode mode,
      Duration work,
      IOFunction<ValgrindRun, T> read)
      throws IOException {
    Valgrind valgrind = valgrind();
    Host host = workbench.hostOf(cell);
    try (Scratch scratch = new Scratch(equipment.home())) {
      Path output = NotMeasured.containing(() -> host.put(scratch.newFolder()));
      Execution execution =
          workbench
              .run(
                  cell,
                  variant,
                  task,
                  Sampler.Batch.once("under Valgrind"),
                  workbench.timeoutOf(cell).plus(START_UP).plus(work.multipliedBy(MOST_SLOWDOWN)),
                  program -> valgrind.around(program, mode, host, output))
              .get(0);
      Path files = NotMeasured.containing(() -> ((Host.ForBuilds) host).get(output));
      return read.apply(new ValgrindRun(execution, files));
    } catch (NotMeasured failure) {
      if (failure.status() == Status.UNSUPPORTED) throw failure;
      throw NotMeasured.blocked("Valgrind cannot run it. " + failure.reason());
    }
  }

  /** The C library's own instructions are in the count, so its version is part of the name. */
  static Method method(String stretch, ValgrindRun run) {
    return Method.of(
        "Valgrind, %s, %s, %s".formatted(stretch, Hardware.ARCHITECTURE, run.cLibrary()));
  }
}
