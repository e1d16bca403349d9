package dev.swiftmark.harness.plan;

import dev.swiftmark.targets.Target;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What can be measured, with the fixed unit that it is stored in. */
public enum Metric {
  LAUNCH("ns", "from spawn to the first line of main; on a board, instructions from reset"),
  WALL("ns", "from spawn to exit"),
  CPU("ns", "user and system time, from spawn to exit"),
  PAGE_FAULTS("count", "minor and major, from spawn to exit"),
  PEAK_RSS("B", "the program's peak resident memory"),
  TIME("ns", "one operation of a benchmark block"),
  INSTRUCTIONS("count", "executed on a board, by the program or by one operation"),
  SIZE("B", "the stripped program; on a board, the flash image"),
  SIZE_DEPLOYED("B", "size plus the shared libraries that ship with it"),
  RETAINS("count", "retains of live heap objects"),
  RELEASES("count", "releases of live heap objects"),
  ALLOCATIONS("count", "Swift objects made on the heap"),
  ARC_NOOPS("count", "retains and releases of null, immortal, tagged or stack values"),
  LEAKS("count", "objects alive at exit that no global can reach"),
  MALLOCS("count", "heap allocations of every kind"),
  ALLOCATED_BYTES("B", "the bytes that those allocations asked for"),
  COMPILE("ns", "a clean build; only on request"),
  TYPECHECK("ns", "type checking alone, with the slowest expressions; only on request"),
  REBUILD("ns", "the build after one edit; only on request");

  private final String unit;
  private final String meaning;
  private final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');

  Metric(String unit, String meaning) {
    this.unit = unit;
    this.meaning = meaning;
  }

  public static Metric named(String name) {
    return UserError.pick("metric", name, List.of(values()), Metric::id);
  }

  /** What is measured when nothing is named. */
  public static List<Metric> usual() {
    return Stream.of(values()).filter(metric -> !metric.timesTheBuild()).toList();
  }

  public String id() {
    return id;
  }

  public String usualUnit() {
    return unit;
  }

  public String unit(Target target) {
    return this == LAUNCH && target.isBoard() ? "count" : unit;
  }

  /** Whether it varies with the machine and the moment. */
  public boolean isSampled() {
    return compareTo(TIME) <= 0 || timesTheBuild();
  }

  /** Whether it is had without running the program. */
  public boolean isOfTheBuild() {
    return this == SIZE || this == SIZE_DEPLOYED || timesTheBuild();
  }

  private boolean timesTheBuild() {
    return this == COMPILE || this == TYPECHECK || this == REBUILD;
  }

  public String meaning() {
    return meaning;
  }
}
