package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Breach;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.NameList;
import dev.swiftmark.harness.series.ToolchainNames;
import dev.swiftmark.harness.series.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

    private boolean isBlockedBy(Result result) {
      if (!result.blocked() || result.metric() != metric || result.unit().whole() != unit)
        return false;
      // A program that cannot be started has not said which blocks it has.
      return result.series().block() == null
          ? scope.couldCoverPartOf(result.benchmark())
              && scope.target().matcher(result.target()).matches()
          : scope.covers(result.benchmark(), result.target());
    }
  }

  /** Whether any budget is set for that metric. */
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

  /** Says, in sentences, which budgets may or may not hold. They keep an outcome from passing. */
  public List<String> inDoubt(List<Result> results) {
    return Stream.concat(
            dependingOnLeaksInDoubt(results),
            all.stream().flatMap(budget -> lackingAFigure(budget, results).stream()))
        .toList();
  }

  /** These hold only if what the scan for leaks could not settle is no leak. */
  private Stream<String> dependingOnLeaksInDoubt(List<Result> results) {
    ToolchainNames toolchains = ToolchainNames.in(results);
    return results.stream()
        .flatMap(
            result ->
                all.stream()
                    .filter(budget -> budget.appliesTo(result) && result.value() <= budget.limit())
                    .filter(budget -> result.value() + result.inDoubt() > budget.limit())
                    .map(budget -> doubtAbout(result, budget, toolchains)));
  }

  /** The figures that were taken say nothing of one that this machine could not take. */
  private static Optional<String> lackingAFigure(Budget budget, List<Result> results) {
    List<String> names =
        results.stream()
            .filter(budget::isBlockedBy)
            .map(result -> result.benchmark() + " on " + result.configuration().place())
            .distinct()
            .toList();
    if (names.isEmpty()) return Optional.empty();
    return Optional.of(
        ("A budget is undecided: this machine could not measure the %s of %s. Run `swiftmark"
                + " doctor`, or narrow the budget in swiftmark.toml.")
            .formatted(budget.metric(), NameList.some(names)));
  }

  private static String doubtAbout(Result result, Budget budget, ToolchainNames toolchains) {
    return ("A budget is undecided: %s:%s on %s (%s %s) is from %s to %s, and may be %s. `swiftmark"
            + " explain --metric %2$s` shows what is in doubt. If that is no leak, free it,"
            + " return from main and do not call exit, or raise the budget.")
        .formatted(
            result.benchmark(),
            result.metric(),
            result.configuration().place(),
            toolchains.brief(result.toolchain()),
            result.optimization(),
            plain(result.value()),
            plain(result.value() + result.inDoubt()),
            plain(budget.limit()));
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number)
        .round(new MathContext(12))
        .stripTrailingZeros()
        .toPlainString();
  }

  /** The budgets that no figure fell under. They must not be taken to have held. */
  public List<Budget> unchecked(List<Result> results) {
    return all.stream().filter(budget -> results.stream().noneMatch(budget::appliesTo)).toList();
  }
}
