package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.results.Result;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Budgets that were broken, and rules that nothing fell under. */
public final class RuleReport {
  private RuleReport() {}

  public static String breaches(List<Budgets.Breach> breaches) {
    return lines(breaches.stream().map(RuleReport::describe));
  }

  public static String unused(List<Budgets.Budget> budgets, List<Scope> thresholds) {
    return lines(
        Stream.concat(
            budgets.stream()
                .map(budget -> unused("budget for " + budget.metric().id(), budget.scope())),
            thresholds.stream().map(scope -> unused("thresholds", scope))));
  }

  private static String lines(Stream<String> lines) {
    return lines.map(line -> Table.printable(line) + "\n").collect(joining());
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
            figure.apply(breach.limit()));
  }

  private static String unused(String rule, Scope scope) {
    return "Not checked: no figure falls under the %s of '%s' on '%s'."
        .formatted(rule, scope.benchmarkGlob(), scope.targetGlob());
  }
}
