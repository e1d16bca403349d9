package dev.swiftmark.targets.run;

import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A runner that is ready on this machine. */
public interface Launcher {
  /**
   * A runtime or emulator between the sampler and the program. Its exit status alone proves
   * nothing: the program must report its own end.
   *
   * @param version prints the engine's version
   * @param mode how it executes the program
   * @param bothStreams whether its standard output matters when it fails
   * @param memoryLimitMib 0 for none
   */
  record Engine(Command version, String mode, boolean bothStreams, int memoryLimitMib) {}

  /** The command that starts the program, on the host that the sampler runs on. */
  Command start(Path program, Task task, List<String> arguments);

  /**
   * With the user's variables, which win over the task's.
   *
   * @param folders for a {@linkplain #isSandbox sandbox}, the outermost that hold the program's
   *     files, such as "data", "../shared" or "."
   */
  default Command start(Path program, Task task, Invocation given, List<Path> folders) {
    return start(program, task, given.arguments()).withEnvironment(given.variables());
  }

  /** Whether the program sees no files but those in the folders that it is started with. */
  default boolean isSandbox() {
    return false;
  }

  /** Where the sampler and the program run. */
  default Host host(Host local, Path sampler) throws IOException {
    return local;
  }

  /** For clang, besides the recipe's. */
  default List<String> samplerFlags() {
    return List.of();
  }

  /** Whether the system checks a new file before it first runs it, which no sample may include. */
  default boolean scansNewPrograms() {
    return false;
  }

  default Optional<Engine> engine() {
    return Optional.empty();
  }

  /** What ended a run that failed, such as "a stack overflow", where its status does not say. */
  default Optional<String> fault(List<Report> reports, String output) {
    return Optional.empty();
  }
}
