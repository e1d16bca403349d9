package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Run;
import java.util.List;

/**
 * Two runs, and the verdicts on them.
 *
 * @param needsOwnBenchmarks whether a series is undecided because the base was given the working
 *     tree's version of a benchmark, and fails with it
 */
public record Compared(
    Run base,
    Run candidate,
    List<Comparison> comparisons,
    List<Change> changes,
    List<String> notes,
    boolean needsOwnBenchmarks) {

  /** For sides that have borrowed no benchmark. */
  Compared(Run base, Run candidate, List<Comparison> comparisons, List<Change> changes) {
    this(base, candidate, comparisons, changes, List.of(), false);
  }
}
