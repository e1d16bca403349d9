package dev.swiftmark.harness.series;

import static java.util.stream.Collectors.toMap;

import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What can be measured, and how a change in it is judged unless the user says otherwise. */
public enum Metric {
  LAUNCH(
      Kind.TIMING,
      Unit.NANOSECONDS,
      Rise.SMALL,
      "from spawn to the first line of main; on a board, instructions from reset"),
  WALL(Kind.TIMING, Unit.NANOSECONDS, Rise.SMALL, "from spawn to exit"),
  CPU(Kind.TIMING, Unit.NANOSECONDS, Rise.SMALL, "user and system time, from spawn to exit"),
  PAGE_FAULTS(Kind.TIMING, Unit.COUNT, Rise.SMALL, "minor and major, from spawn to exit"),
  PEAK_RSS(Kind.TIMING, Unit.BYTES, Rise.SMALL, "the program's peak resident memory"),
  TIME(Kind.TIMING, Unit.NANOSECONDS, Rise.SMALL, "one operation of a benchmark block"),
  INSTRUCTIONS(
      Kind.INSTRUCTIONS,
      Unit.COUNT,
      Rise.SMALL,
      "executed by the program or by one operation, on Linux or a board"),
  SIZE(Kind.SIZE, Unit.BYTES, Rise.SMALL, "the stripped program; on a board, the flash image"),
  SIZE_DEPLOYED(
      Kind.SIZE, Unit.BYTES, Rise.SMALL, "size plus the shared libraries that ship with it"),
  RETAINS(Kind.COUNT, Unit.COUNT, Rise.NONE, "retains of live heap objects"),
  RELEASES(Kind.COUNT, Unit.COUNT, Rise.ANY, "releases of live heap objects"),
  ALLOCATIONS(Kind.COUNT, Unit.COUNT, Rise.NONE, "Swift objects made on the heap"),
  ARC_NOOPS(
      Kind.COUNT,
      Unit.COUNT,
      Rise.ANY,
      "retains and releases of null, immortal, tagged or stack values"),
  LEAKS(Kind.COUNT, Unit.COUNT, Rise.NONE, "objects that nothing can reach"),
  LEAKED_BYTES(
      Kind.COUNT, Unit.BYTES, Rise.NONE, "heap bytes that nothing can reach, objects or not"),
  MALLOCS(Kind.COUNT, Unit.COUNT, Rise.NONE, "heap allocations of every kind"),
  ALLOCATED_BYTES(Kind.COUNT, Unit.BYTES, Rise.SMALL, "the bytes that those allocations asked for"),
  PEAK_HEAP(
      Kind.COUNT,
      Unit.BYTES,
      Rise.SMALL,
      "the most heap bytes in use at once, above the level at the start"),
  SYSCALLS(
      Kind.USAGE,
      Unit.COUNT,
      Rise.SMALL,
      "system calls in one operation, on Linux; only on request"),
  CONTEXT_SWITCHES(
      Kind.USAGE, Unit.COUNT, Rise.ANY, "waits of any thread in one operation; only on request"),
  CUSTOM(Kind.USAGE, Unit.COUNT, Rise.ANY, "a value that a package-benchmark suite reports itself"),
  COMPILE(Kind.BUILD_TIMING, Unit.NANOSECONDS, Rise.SMALL, "a clean build; only on request"),
  TYPECHECK(
      Kind.BUILD_TIMING,
      Unit.NANOSECONDS,
      Rise.SMALL,
      "type checking alone, with the slowest expressions; only on request"),
  REBUILD(
      Kind.BUILD_TIMING, Unit.NANOSECONDS, Rise.SMALL, "the build after one edit; only on request");

  /** Where a figure comes from. */
  public enum Kind {
    /** It is sampled from runs of the program, and varies with the machine and the moment. */
    TIMING,
    /** It is sampled from runs of the compiler. */
    BUILD_TIMING,
    INSTRUCTIONS,
    SIZE,
    /** It is read from the counter that is linked into the program. */
    COUNT,
    /** It is counted too, in a build of its own. */
    USAGE
  }

  /** How much of a rise in an exact figure passes the gate. */
  private enum Rise {
    NONE,
    SMALL,
    /** Mending a leak adds releases, and stack promotion adds no-ops, so these are only shown. */
    ANY
  }

  private static final double SMALL_RISE = 0.01;
  private static final double SAMPLED_RISE = 0.02;
  private static final Map<String, Metric> BY_ID =
      Stream.of(values()).collect(toMap(Metric::id, metric -> metric));

  private final Kind kind;
  private final Unit unit;
  private final Rise allowed;
  private final String meaning;
  private final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');

  Metric(Kind kind, Unit unit, Rise allowed, String meaning) {
    this.kind = kind;
    this.unit = unit;
    this.allowed = allowed;
    this.meaning = meaning;
  }

  public static Metric named(String name) {
    Metric exactly = BY_ID.get(name);
    return exactly != null
        ? exactly
        : UserError.pick("metric", name, List.of(values()), Metric::id);
  }

  /** What is measured when nothing is named. */
  public static List<Metric> usual() {
    return Stream.of(values())
        .filter(metric -> metric.kind != Kind.BUILD_TIMING && metric.kind != Kind.USAGE)
        .toList();
  }

  /** What the benchmarks of a package-benchmark suite can choose from. */
  public static List<Metric> ofSuites() {
    return Stream.of(values())
        .filter(
            metric ->
                !metric.isOfTheBuild()
                    && (metric.kind != Kind.TIMING || metric == TIME || metric == CPU))
        .toList();
  }

  public String id() {
    return id;
  }

  public Kind kind() {
    return kind;
  }

  public String meaning() {
    return meaning;
  }

  public Unit usualUnit() {
    return unit;
  }

  /** A runner without a clock gives a launch in instructions. */
  public Unit unitOn(Runner runner) {
    return this == LAUNCH && !runner.hasClock() ? Unit.COUNT : unit;
  }

  public boolean canBeMeasuredOn(Runner runner) {
    if (this == LAUNCH) return runner.hasClock() || runner.countsInstructions();
    return switch (kind) {
      case TIMING -> runner.hasClock();
      case INSTRUCTIONS -> runner.countsInstructions() || runner.runsValgrind();
      case USAGE ->
          this == SYSCALLS
              ? runner.runsValgrind()
              : this == CUSTOM ? runner.hasClock() : runner.runsNativeCode();
      default -> true;
    };
  }

  /** The share by which a figure must change for that to count. */
  public double threshold(boolean sampled) {
    return sampled && this != INSTRUCTIONS ? SAMPLED_RISE : allowed == Rise.SMALL ? SMALL_RISE : 0;
  }

  public boolean gates() {
    return allowed != Rise.ANY;
  }

  /** Whether it varies with the machine and the moment. */
  public boolean isTiming() {
    return kind == Kind.TIMING || kind == Kind.BUILD_TIMING;
  }

  /** Whether it is had without running the program. */
  public boolean isOfTheBuild() {
    return kind == Kind.SIZE || kind == Kind.BUILD_TIMING;
  }

  /** Whether a sampled profile says where it goes. */
  public boolean hasAProfileOfTime() {
    return this == TIME || this == WALL || this == CPU;
  }

  /** Whether a count of instructions measures the same work. */
  public boolean followsInstructions() {
    return this == TIME || this == WALL || this == CPU;
  }

  @Override
  public String toString() {
    return id;
  }
}
