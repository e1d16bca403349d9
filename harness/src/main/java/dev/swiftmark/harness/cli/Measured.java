package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.compare.Outcome;
import dev.swiftmark.harness.results.Run;

/** A comparison, with the two runs that it was made from. */
record Measured(Run base, Run candidate, Outcome outcome) {}
