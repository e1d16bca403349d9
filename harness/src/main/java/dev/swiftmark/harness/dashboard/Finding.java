package dev.swiftmark.harness.dashboard;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Result;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thing that counts against a run. It is a verdict, a broken budget, or else a failing result.
 *
 * @param result the run's own; null for a series that it lacks
 * @param breach its place among the night's broken budgets
 */
record Finding(
    Cause.Kind kind,
    int series,
    @Nullable Result result,
    Span span,
    @Nullable Judged judged,
    @Nullable Integer breach) {
  /** A verdict, with the check that gave it. */
  record Judged(Night.Check check, Comparison comparison, Cause.RowReference place) {}

  /** A stored verdict does not say where its name parts into a program and a block. */
  String program() {
    return result != null ? result.series().program() : verdict().benchmark();
  }

  Result measured() {
    return requireNonNull(result);
  }

  Comparison verdict() {
    return requireNonNull(judged).comparison();
  }

  Optional<ShownCompiler> replacedCompiler() {
    return result == null ? Optional.empty() : span.replaced(result.toolchain());
  }
}
