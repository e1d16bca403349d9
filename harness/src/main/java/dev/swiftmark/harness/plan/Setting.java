package dev.swiftmark.harness.plan;

import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;

/** What builds a program, what for, and where it runs. */
public record Setting(Toolchain toolchain, Target target, Runner runner) {
  /** Cells whose settings have the same id share a recipe, a launcher and a probe. */
  public record Id(String toolchain, String target, String runner) {}

  public Id id() {
    return new Id(toolchain.name(), target.id(), runner.id());
  }
}
