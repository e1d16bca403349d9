package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.embedded.Guest;
import dev.swiftmark.targets.run.Invocation;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.Report;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.container.Engine;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A WASI runtime. The module gets no files but those in the folders that it is given. */
abstract class WasmRuntime {
  /**
   * An interpreter can keep its call stack on the heap, and so recurse until the machine is full.
   */
  private static final int MEMORY_LIMIT_MIB = 6 * WasmEmbedded.MEMORY_MIB;

  /** By the time that each takes to start. */
  static List<Runner> all(boolean embedded) {
    return Stream.of(new Wasmtime(), new WasmKit(), new Wasmer(), new WasmEdge(), new Node())
        .<Runner>map(runtime -> new WasmRunner(runtime, embedded))
        .toList();
  }

  abstract String id();

  /**
   * The runtime's arguments for running a module.
   *
   * @param variables written as NAME=VALUE
   * @param folders as {@link Launcher#start(Path, Task, Invocation, List)} has them
   */
  abstract Command arguments(
      Path module, List<String> variables, List<Path> folders, List<String> arguments);

  /** Completes the method of a timing, such as "interpreted". */
  abstract String mode();

  /** Where it is not on PATH. */
  Command elsewhere(Toolchain toolchain, Prerequisites prerequisites) throws IOException {
    throw new NotMeasured(
        Status.UNSUPPORTED,
        "There is no " + id() + " on PATH. Install it, or choose another --runner.");
  }

  /** The current folder holds all the others but those above it. */
  static List<Path> currentAndAbove(List<Path> folders) {
    if (folders.isEmpty()) return folders;
    return Stream.concat(
            Stream.of(Path.of(".")), folders.stream().filter(folder -> folder.startsWith("..")))
        .toList();
  }

  NotMeasured cannot(String what, String remedy) {
    return new NotMeasured(
        Status.UNSUPPORTED,
        id() + " cannot " + what + ". " + remedy + ", or choose another --runner.");
  }

  /** Whether a variable with this value reaches the module unchanged. */
  boolean passesOn(String value) {
    return true;
  }

  boolean reportsTrapsOnStandardOutput() {
    return false;
  }

  boolean canBeFetched() {
    return false;
  }

  /** An Embedded module gets its task as its one argument, since reading variables costs code. */
  private record WasmRunner(WasmRuntime runtime, boolean embedded) implements Runner {
    @Override
    public String id() {
      return runtime.id();
    }

    @Override
    public boolean canBeFetched() {
      return runtime.canBeFetched();
    }

    @Override
    public Launcher launcher(Toolchain toolchain, Prerequisites prerequisites) throws IOException {
      Optional<Path> onPath = SearchPath.find(id());
      // The whole PATH, since version managers put scripts on it.
      Command engine =
          (onPath.isPresent()
                  ? Command.of(onPath.get())
                  : runtime.elsewhere(toolchain, prerequisites))
              .inheriting("HOME", "PATH");
      return new Launcher() {
        @Override
        public Command start(Path program, Task task, List<String> arguments) {
          return start(program, task, Invocation.PLAIN.withArguments(arguments), List.of());
        }

        @Override
        public Command start(Path program, Task task, Invocation given, List<Path> folders) {
          Map<String, String> variables = new TreeMap<>(embedded ? Map.of() : task.environment());
          given
              .variables()
              .forEach(
                  (name, value) -> {
                    if (!runtime.passesOn(value))
                      throw runtime.cannot(
                          "pass on the value of "
                              + name
                              + (value.isEmpty() ? ", which is empty" : ", which holds a ="),
                          "Change it");
                    variables.put(name, value);
                  });
          return engine.with(
              runtime
                  .arguments(
                      program,
                      variables.entrySet().stream().map(String::valueOf).toList(),
                      folders,
                      embedded ? List.of(task.text()) : given.arguments())
                  .words());
        }

        @Override
        public boolean isSandbox() {
          return true;
        }

        @Override
        public Optional<Engine> engine() {
          return Optional.of(
              new Engine(
                  engine.with("--version"),
                  runtime.mode(),
                  runtime.reportsTrapsOnStandardOutput(),
                  embedded ? MEMORY_LIMIT_MIB : MEMORY_LIMIT_MIB + 4096));
        }

        @Override
        public Optional<String> fault(List<Report> reports, String output) {
          return Guest.fault(reports).or(() -> trap(output));
        }
      };
    }
  }

  /**
   * Exit statuses differ between runtimes and overlap with a program's own, so the words decide.
   * They are the runtimes' whole phrases, since Swift's "index is out of bounds" can precede them.
   */
  static Optional<String> trap(String output) {
    if (says(output, "call stack (exhausted|size exceeded)"))
      return Optional.of("a stack overflow");
    if (says(output, "out of bounds memory access|memory access out of bounds"))
      return Optional.of("a stack overflow or a bad address (memory access out of bounds)");
    if (says(output, "(Trap|RuntimeError|execution failed): unreachable|`unreachable` instruction"))
      return Optional.of(Guest.TRAP);
    return Optional.empty();
  }

  private static boolean says(String output, String phrases) {
    return Pattern.compile(phrases).matcher(output).find();
  }
}
