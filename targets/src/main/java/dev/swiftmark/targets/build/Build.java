package dev.swiftmark.targets.build;

import dev.swiftmark.toolchains.Toolchain;
import java.util.stream.Stream;

/** What to build, for any target. */
public record Build(Toolchain toolchain, Program program, Optimization optimization, Flags flags) {
  public Build(Toolchain toolchain, Sources sources, Optimization optimization, Flags flags) {
    this(toolchain, Program.of(sources), optimization, flags);
  }

  /** The files of all its modules. */
  public Sources sources() {
    return program.sources();
  }

  /** A module's own flags come last, and so win. */
  public Optimization optimizationOf(SwiftModule module) {
    return module.flags().words().stream()
        .flatMap(word -> Stream.of(Optimization.values()).filter(each -> each.flag().equals(word)))
        .reduce(optimization, (earlier, later) -> later);
  }

  public Build of(Program other) {
    return new Build(toolchain, other, optimization, flags);
  }
}
