package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.compare.Comparison;
import dev.swiftmark.harness.results.Run;
import java.util.List;

/** Two runs, and the verdicts on them. */
public record Judged(Run base, Run candidate, List<Comparison> comparisons, List<Change> changes) {}
