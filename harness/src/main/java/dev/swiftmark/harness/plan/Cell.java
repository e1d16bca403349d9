package dev.swiftmark.harness.plan;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Header;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.run.Invocation;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Digest;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark, built and run in one way.
 *
 * @param metrics what is measured of it
 * @param own the limits of a benchmark with settings of its own, which replace the plan's
 */
public record Cell(
    Role role,
    Benchmark benchmark,
    Setting setting,
    Optimization level,
    Flags flags,
    Invocation invocation,
    Set<Metric> metrics,
    Request.@Nullable Measures own) {

  /** Why a cell is in its plan. */
  public enum Role {
    /** Its results are the run's, or in a comparison the candidate's. */
    MEASURED,
    /** It is the base of a comparison. */
    BASE,
    /** It is only timed, for others' ratios to the reference toolchain. */
    REFERENCE,
    /** It is one of swiftmark's own programs. */
    OWN
  }

  /** No two cells of a plan share one, and the same command gives a cell the same one again. */
  public record Id(Role role, String program, Configuration configuration) {
    /** Equal for a cell and its counterpart in a comparison of these dimensions. */
    public Id without(Set<Dimension> compared) {
      return new Id(Role.MEASURED, program, configuration.without(compared));
    }
  }

  public Id id() {
    return new Id(role, benchmark.name(), configuration());
  }

  public Toolchain toolchain() {
    return setting.toolchain();
  }

  public Target target() {
    return setting.target();
  }

  public Runner runner() {
    return setting.runner();
  }

  public List<String> arguments() {
    return invocation.arguments();
  }

  /** Where its program runs, if that is on this machine. */
  public Path folder() {
    return invocation.folder();
  }

  public Configuration configuration() {
    Build build = build();
    String built =
        benchmark.program().modules().stream()
            // Our Benchmark module is always built at -O, and is not what is measured.
            .filter(module -> !module.has(SwiftModule.Trait.RUNS_A_SUITE))
            .map(build::optimizationOf)
            .distinct()
            .sorted()
            .map(Optimization::name)
            .collect(joining("+"));
    return new Configuration(
        toolchain().name(),
        target().id(),
        runner().id(),
        level.name(),
        built,
        flags.given(),
        arguments());
  }

  public boolean wants(Metric metric) {
    return metrics.contains(metric);
  }

  /** Throws {@link NotMeasured} if the program says that it is for other targets. */
  public Cell requireFit() {
    Header.of(benchmark.sources()).requireFitFor(target().id());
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
    return new Build(toolchain(), benchmark.program(), level, flags);
  }

  /** One of swiftmark's own programs, which none of the user's options reach. */
  public static Cell own(Program program, Setting setting) {
    return new Cell(
        Role.OWN,
        new Benchmark(program.hash(), program),
        setting,
        Optimization.O,
        Flags.NONE,
        Invocation.PLAIN,
        Set.of(),
        null);
  }

  /** One of swiftmark's own programs, in this cell's setting. */
  public Cell withOwn(Sources sources) {
    return own(Program.of(sources), setting);
  }

  /** A program that does nothing, run in the same way. */
  public Cell emptied() {
    return own(benchmark.program().emptied(), setting);
  }

  public Cell building(Benchmark other, Optimization otherLevel, Flags otherFlags) {
    return new Cell(role, other, setting, otherLevel, otherFlags, invocation, metrics, own);
  }

  public Cell as(Role other) {
    return new Cell(other, benchmark, setting, level, flags, invocation, metrics, own);
  }

  public Cell runningIn(Path otherFolder) {
    return invoking(invocation.in(otherFolder));
  }

  public Cell invoking(Invocation other) {
    return new Cell(role, benchmark, setting, level, flags, other, metrics, own);
  }

  public Cell measuring(Collection<Metric> others) {
    return new Cell(
        role,
        benchmark,
        setting,
        level,
        flags,
        invocation,
        Collections.unmodifiableSet(new TreeSet<>(others)),
        own);
  }

  Cell within(Request.Measures limits) {
    return new Cell(role, benchmark, setting, level, flags, invocation, metrics, limits);
  }
}
