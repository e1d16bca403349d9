package dev.swiftmark.targets.run;

import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs a native program on this machine, in the caller's folder. */
public final class LocalRunner implements Runner, Launcher {
  @Override
  public String id() {
    return "local";
  }

  @Override
  public Launcher launcher(Toolchain toolchain, Kits kits) {
    return this;
  }

  /** The environment is fixed, as its size and content change timings and counts. */
  @Override
  public Command start(Path program, Task task, List<String> arguments) {
    return Command.of(program, arguments)
        .inheriting("HOME", "TMPDIR")
        .withEnvironment(
            Map.of(
                "PATH", "/usr/local/bin:/usr/bin:/bin",
                "SWIFT_DETERMINISTIC_HASHING", "1",
                // Symbolicating a crash can take long enough to look like a hang.
                "SWIFT_BACKTRACE", "enable=no",
                "SWIFTMARK_TASK", task.text()));
  }
}
