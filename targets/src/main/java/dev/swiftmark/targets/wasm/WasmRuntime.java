package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.embedded.Guest;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.Report;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A WASI runtime. The module gets its task as its one argument, and no files or environment. */
abstract class WasmRuntime implements Runner {
  /**
   * An interpreter can keep its call stack on the heap, and so recurse until the machine is full.
   */
  private static final int MEMORY_LIMIT_MIB = 6 * WasmEmbedded.MEMORY_MIB;

  /** The runtime's arguments for running a module. */
  abstract List<Object> arguments(Path module, String task);

  /** Completes the method of a timing, such as "interpreted". */
  abstract String mode();

  /** Where it is not on PATH. */
  Command elsewhere(Toolchain toolchain, Kits kits) throws IOException {
    throw new NotMeasured(
        Status.UNSUPPORTED,
        "There is no " + id() + " on PATH. Install it, or choose another --runner.");
  }

  boolean reportsTrapsOnStandardOutput() {
    return false;
  }

  @Override
  public Launcher launcher(Toolchain toolchain, Kits kits) throws IOException {
    Optional<Path> onPath = SearchPath.find(id());
    // The whole PATH, since version managers put scripts on it.
    Command runtime =
        (onPath.isPresent() ? Command.of(onPath.get()) : elsewhere(toolchain, kits))
            .inheriting("HOME", "PATH");
    return new Launcher() {
      @Override
      public Command start(Path program, Task task, List<String> unreadable) {
        return runtime.with(arguments(program, task.text()));
      }

      @Override
      public Optional<Engine> engine() {
        return Optional.of(
            new Engine(
                runtime.with("--version"),
                mode(),
                reportsTrapsOnStandardOutput(),
                MEMORY_LIMIT_MIB));
      }

      @Override
      public Optional<String> fault(List<Report> reports, String output) {
        return Guest.fault(reports).or(() -> trap(output));
      }
    };
  }

  /**
   * Exit statuses differ between runtimes and overlap with a program's own, so the words decide.
   */
  static Optional<String> trap(String output) {
    String text = output.toLowerCase(Locale.ROOT);
    if (text.contains("call stack")) return Optional.of("a stack overflow");
    if (text.contains("out of bounds"))
      return Optional.of("a stack overflow or a bad address (memory access out of bounds)");
    if (text.contains("unreachable")) return Optional.of("a Swift trap");
    return Optional.empty();
  }
}
