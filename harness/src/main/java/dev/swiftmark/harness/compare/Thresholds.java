package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/** How large a change must be to count, and whether it then fails the gate. A later rule wins. */
public record Thresholds(List<Rule> rules) {

  /**
   * One limit for one metric.
   *
   * @param tolerance empty for a metric that is shown and does not gate
   * @param inInstructions whether it is an amount for a board's launch, which is no time
   */
  public record Rule(
      Scope scope, Metric metric, Optional<Tolerance> tolerance, boolean inInstructions) {
    /** Any amount in it is in the metric's usual unit. */
    public static Rule of(Scope scope, Metric metric, Tolerance tolerance) {
      return new Rule(scope, metric, Optional.of(tolerance), false);
    }

    /** Takes a percentage, an amount such as "2" or "4 KiB", or "off". */
    public static Rule parse(Scope scope, Metric metric, String text) {
      if (text.matches("(?i)off|false")) return new Rule(scope, metric, Optional.empty(), false);
      OptionalDouble share = percentage(text);
      if (share.isPresent()) return of(scope, metric, Tolerance.relative(share.getAsDouble()));
      Amount amount =
          Amount.read(metric, text)
              .orElseThrow(
                  () ->
                      new UserError(
                          "'%s' is no threshold for %s. Write a percentage such as \"5%%\", %s, or \"off\"."
                              .formatted(text, metric, Amount.exampleFor(metric))));
      return new Rule(
          scope,
          metric,
          Optional.of(Tolerance.absolute(amount.value())),
          amount.unit() != metric.usualUnit());
    }

    private boolean appliesTo(Series series, Unit unit) {
      boolean hasAmount = tolerance.filter(each -> each.amount().isPresent()).isPresent();
      return metric == series.metric()
          && scope.covers(series.benchmark(), series.configuration().target())
          && (!hasAmount || inInstructions == (unit.whole() != metric.usualUnit()));
    }
  }

  /** Reads a percentage such as "5%" as the share 0.05. It is empty for any other text. */
  public static OptionalDouble percentage(String text) {
    return text.matches("0|\\d{1,6}(\\.\\d+)? ?%")
        ? OptionalDouble.of(Double.parseDouble(text.replace("%", "")) / 100)
        : OptionalDouble.empty();
  }

  /**
   * The limit that applies to one series. It is {@code chosen} if it is not the metric's default.
   */
  public record Threshold(Tolerance tolerance, boolean gates, boolean chosen) {}

  /** For a series in its metric's usual unit. */
  public Threshold of(Series series, boolean sampled) {
    return of(series, series.metric().usualUnit(), sampled);
  }

  public Threshold of(Series series, Unit unit, boolean sampled) {
    Metric metric = series.metric();
    Tolerance usual = Tolerance.relative(metric.threshold(sampled));
    return rules.stream()
        .filter(rule -> rule.appliesTo(series, unit))
        .reduce((earlier, later) -> later)
        .map(
            rule ->
                new Threshold(rule.tolerance().orElse(usual), rule.tolerance().isPresent(), true))
        .orElse(new Threshold(usual, metric.gates(), false));
  }

  /** A rule wins over a threshold in a suite's own code, which a result has in its details. */
  public Threshold of(Series series, Unit unit, boolean sampled, Map<String, Object> details) {
    Threshold ruled = of(series, unit, sampled);
    if (ruled.chosen()) return ruled;
    if (Objects.equals(details.get(Result.Detail.GATES.key()), false))
      return new Threshold(ruled.tolerance(), false, true);
    OptionalDouble share = limit(details, Result.Detail.TOLERATED_SHARE);
    OptionalDouble amount = limit(details, Result.Detail.TOLERATED_AMOUNT);
    return share.isEmpty() && amount.isEmpty()
        ? ruled
        : new Threshold(new Tolerance(share, amount), true, true);
  }

  private static OptionalDouble limit(Map<String, Object> details, Result.Detail which) {
    return details.get(which.key()) instanceof Number number && number.doubleValue() >= 0
        ? OptionalDouble.of(number.doubleValue())
        : OptionalDouble.empty();
  }

  /** Whether the user has set a threshold for it, other than "off". */
  public boolean limit(Metric metric) {
    return rules.stream().anyMatch(rule -> rule.metric() == metric && rule.tolerance().isPresent());
  }

  /** Patterns that match nothing, which is likely a slip. */
  public List<Scope> unused(List<Result> results) {
    return rules.stream()
        .map(Rule::scope)
        .distinct()
        .filter(
            scope ->
                !results.isEmpty()
                    && results.stream()
                        .noneMatch(result -> scope.covers(result.benchmark(), result.target())))
        .toList();
  }
}
