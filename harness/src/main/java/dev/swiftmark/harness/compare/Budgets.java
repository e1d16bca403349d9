package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Breach;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import java.util.List;

/** Limits that a figure must not pass, whatever it was before. Every one that applies must hold. */
public record Budgets(List<Budget> all) {
  /** Its unit is as results store it, without {@code /op}. */
  public record Budget(Scope scope, Metric metric, double limit, Unit unit) {
    public static Budget parse(Scope scope, Metric metric, String text) {
      Amount amount = Amount.parse("budget", metric, text);
      return new Budget(scope, metric, amount.value(), amount.unit());
    }

    private boolean appliesTo(Result result) {
      return result.measured()
          && result.metric() == metric
          && result.unit().whole() == unit
          && scope.covers(result.benchmark(), result.target());
    }
  }

  public boolean limit(Metric metric) {
    return all.stream().anyMatch(budget -> budget.metric() == metric);
  }

  public List<Breach> breaches(List<Result> results) {
    return results.stream()
        .flatMap(
            result ->
                all.stream()
                    .filter(budget -> budget.appliesTo(result) && result.value() > budget.limit())
                    .map(budget -> new Breach(result, budget.limit())))
        .toList();
  }

  /** Those that no figure fell under, which must not pass for having held. */
  public List<Budget> unchecked(List<Result> results) {
    return all.stream().filter(budget -> results.stream().noneMatch(budget::appliesTo)).toList();
  }
}
