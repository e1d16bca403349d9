package dev.swiftmark.harness.plan;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Digest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** One benchmark, built and run in one way. */
public record Cell(
    Benchmark benchmark,
    Toolchain toolchain,
    Target target,
    Runner runner,
    Optimization optimization,
    Flags flags,
    List<String> arguments) {
  /** Equal for cells that share a toolchain, a target and a runner. */
  public String setting() {
    return String.join("\n", toolchain.name(), target.id(), runner.id());
  }

  /** Throws {@link NotMeasured} if the program says that it is for other targets. */
  public Cell requireFit() {
    Header.of(benchmark.sources()).requireFitFor(target.id());
    return this;
  }

  /**
   * Covers the program and the user's other files that its build read. Those count by their names
   * and contents alone, so the hash is the same on every machine and in every checkout.
   *
   * @param outsideInputs the hash of each such file, from the build cache
   */
  public String sourceHash(Map<Path, String> outsideInputs) {
    Program program = benchmark.program();
    PackageParts parts = program.fromPackage();
    Set<String> files = new TreeSet<>();
    outsideInputs.forEach(
        (file, hash) -> {
          if (parts == null || !file.startsWith(parts.generated()))
            files.add(file.getFileName() + " " + hash);
        });
    return files.isEmpty() ? program.hash() : new Digest().add(program.hash()).add(files).finish();
  }

  public Build build() {
    return new Build(toolchain, benchmark.program(), optimization, flags);
  }

  /** One of swiftmark's own programs, which none of the user's options reach. */
  public static Cell own(Sources sources, Toolchain toolchain, Target target, Runner runner) {
    return new Cell(
        new Benchmark("swiftmark", sources),
        toolchain,
        target,
        runner,
        Optimization.O,
        Flags.NONE,
        List.of());
  }

  /** The same, on this cell's toolchain, target and runner. */
  public Cell withOwn(Sources sources) {
    return own(sources, toolchain, target, runner);
  }

  /** A program that does nothing, run in the same way. */
  public Cell emptied() {
    return withOwn(Sources.of("")).with(new Benchmark("swiftmark", benchmark.program().emptied()));
  }

  public Cell with(Flags other) {
    return new Cell(benchmark, toolchain, target, runner, optimization, other, arguments);
  }

  public Cell with(Benchmark other) {
    return new Cell(other, toolchain, target, runner, optimization, flags, arguments);
  }
}
