package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.results.Result;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Budgets that were broken, or that nothing was held against. */
public final class BudgetReport {
  private BudgetReport() {}

  public static String render(List<Budgets.Breach> breaches, List<Budgets.Budget> unchecked) {
    return Stream.concat(
            unchecked.stream().map(BudgetReport::describe),
            breaches.stream().map(BudgetReport::describe))
        .map(line -> Table.printable(line) + "\n")
        .collect(joining());
  }

  private static String describe(Budgets.Breach breach) {
    Result result = breach.result();
    Function<Double, String> figure =
        value ->
            result.error() == null
                ? Scale.exactly(result.unit(), value)
                : Scale.brief(result.unit(), value);
    return "Over budget: %s:%s on %s (%s %s) is %s, and may be %s."
        .formatted(
            result.benchmark(),
            result.metric(),
            TextReport.place(result),
            result.toolchain(),
            result.optimization(),
            figure.apply(result.value()),
            figure.apply(breach.budget().limit()));
  }

  private static String describe(Budgets.Budget budget) {
    return "Not checked: no figure falls under the budget for %s of '%s' on '%s'."
        .formatted(
            budget.metric().id(), budget.scope().benchmarkGlob(), budget.scope().targetGlob());
  }
}
