package dev.swiftmark.targets.run;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Hardware;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs a native program on this machine, in the caller's folder. */
public enum LocalRunner implements Runner, Launcher {
  LINUX,
  MACOS;

  @Override
  public String id() {
    return "local";
  }

  @Override
  public boolean runsNativeCode() {
    return true;
  }

  @Override
  public Launcher launcher(Toolchain toolchain, Prerequisites prerequisites) {
    if ((this == MACOS) == Hardware.IS_MAC) return this;
    throw new NotMeasured(
        Status.UNSUPPORTED,
        this == MACOS
            ? "Only a Mac runs it."
            : "A Mac runs no Linux program by itself. Use --runner container:IMAGE.");
  }

  @Override
  public Command start(Path program, Task task, List<String> arguments) {
    return Command.of(program, arguments)
        .inheriting("HOME", "TMPDIR")
        .withEnvironment(Map.of("PATH", "/usr/local/bin:/usr/bin:/bin"))
        .withEnvironment(task.environment());
  }

  @Override
  public boolean runsValgrind() {
    return this == LINUX;
  }

  @Override
  public boolean scansNewPrograms() {
    return this == MACOS;
  }
}
