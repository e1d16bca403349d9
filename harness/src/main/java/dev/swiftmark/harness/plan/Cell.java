package dev.swiftmark.harness.plan;

import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import java.util.List;

/** One benchmark, built and run in one way. */
public record Cell(
    Benchmark benchmark,
    Toolchain toolchain,
    Target target,
    Runner runner,
    Optimization optimization,
    Flags flags,
    List<String> arguments) {
  public Step program(Variant variant) {
    return target.program(new Build(toolchain, benchmark.sources(), optimization, flags), variant);
  }
}
