package dev.swiftmark.harness.baseline;

import static java.util.stream.Collectors.toCollection;

import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.run.Runner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The exact figures that a project has accepted, in the order of their file. */
public final class Baseline {
  public static final Baseline EMPTY = new Baseline(List.of(), List.of());

  private final List<String> benchmarks;
  private final List<Entry> entries;

  Baseline(Collection<String> benchmarks, Collection<Entry> entries) {
    this.benchmarks = List.copyOf(new TreeSet<>(benchmarks));
    this.entries = entries.stream().sorted(Entry.ORDER).toList();
  }

  /** Whether a runner's figure for that metric is the same on every machine. */
  public static boolean holds(Metric metric, Runner runner) {
    return switch (metric.kind()) {
      case INSTRUCTIONS, SIZE, COUNT -> true;
      default -> metric == Metric.SYSCALLS || (metric == Metric.LAUNCH && !runner.hasClock());
    };
  }

  /** What was named when it was written, by paths from the project's root. */
  public List<String> benchmarks() {
    return benchmarks;
  }

  List<Entry> entries() {
    return entries;
  }

  public int size() {
    return entries.size();
  }

  /**
   * With the new names. An entry keeps its name while that is still measured, or the new one is
   * taken.
   */
  Baseline renamed(Renames renames, Set<String> measured) {
    Set<Entry.Key> taken = entries.stream().map(Entry::key).collect(toCollection(HashSet::new));
    List<Entry> renamed = new ArrayList<>();
    for (Entry entry : entries) {
      Entry next = entry.renamed(renames);
      renamed.add(!measured.contains(entry.benchmark()) && taken.add(next.key()) ? next : entry);
    }
    return new Baseline(benchmarks, renamed);
  }
}
