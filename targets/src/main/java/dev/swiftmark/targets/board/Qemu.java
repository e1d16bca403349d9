package dev.swiftmark.targets.board;

import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.embedded.Guest;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.Report;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.container.Engine;
import dev.swiftmark.toolchains.debian.Kit;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a board's image with no device but semihosting, whose output is QEMU's standard error. */
record Qemu(Board board) implements Runner {
  @Override
  public String id() {
    return "qemu";
  }

  @Override
  public boolean hasClock() {
    return false;
  }

  @Override
  public boolean countsInstructions() {
    return true;
  }

  @Override
  public boolean isDeterministic() {
    return true;
  }

  @Override
  public boolean reportsPeaks() {
    return true;
  }

  @Override
  public Launcher launcher(Toolchain toolchain, Prerequisites prerequisites) throws IOException {
    String name = board.architecture().qemu();
    Optional<Path> onPath = SearchPath.find(name);
    Command qemu =
        onPath.isPresent() ? Command.of(onPath.get()) : prerequisites.kit(kit()).command(name);
    return new Launcher() {
      @Override
      public Command start(Path program, Task task, List<String> unreadable) {
        // Other machines have a fixed memory map.
        List<Object> memory = board.machine().equals("virt") ? List.of("-m", virtMib()) : List.of();
        return qemu.with("-M", board.machine(), memory, board.architecture().qemuFlags(board.cpu()))
            .with(
                "-no-user-config",
                "-nic",
                "none",
                "-display",
                "none",
                "-monitor",
                "none",
                "-serial",
                "none",
                "-no-reboot")
            .with(
                "-semihosting-config",
                "enable=on,target=native,arg=" + task.text(),
                "-kernel",
                program);
      }

      @Override
      public Optional<Engine> engine() {
        return Optional.of(new Engine(qemu.with("--version"), "instructions by -icount", false, 0));
      }

      @Override
      public Optional<String> fault(List<Report> reports, String output) {
        return Guest.fault(reports)
            .or(
                () ->
                    Optional.of(
                            "a hard fault that locked the core up; check the board's memory map")
                        .filter(unused -> output.contains("Lockup")));
      }
    };
  }

  /** Enough to reach the end of the board's map, and room for QEMU's device tree after it. */
  private long virtMib() {
    long start = board.architecture() == Architecture.RISCV32 ? 0x8000_0000L : 0x4000_0000L;
    long end = Math.max(start, Math.max(board.flash().end(), board.ram().end()));
    return 128 + ((end - start) >> 20);
  }

  /** One for all boards, which share most of it. */
  private static Kit kit() {
    List<String> programs =
        Stream.of(Architecture.values()).map(Architecture::qemu).distinct().toList();
    return Kit.programs("qemu", List.of("qemu-system-arm", "qemu-system-riscv"), programs);
  }
}
