package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Run;
import java.util.List;

/** Two runs, and the verdicts on them. */
public record Compared(
    Run base,
    Run candidate,
    List<Comparison> comparisons,
    List<Change> changes,
    List<String> notes) {}
