package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.OptionalDouble;

/** How large a change must be to count, and whether it then fails the gate. A later rule wins. */
public record Thresholds(List<Rule> rules) {

  /** Its share is empty for a metric that is shown and does not gate. */
  public record Rule(Scope scope, Metric metric, OptionalDouble share) {
    public static Rule parse(Scope scope, Metric metric, String text) {
      if (text.matches("(?i)off|false")) return new Rule(scope, metric, OptionalDouble.empty());
      OptionalDouble share = percentage(text);
      if (share.isEmpty())
        throw new UserError(
            "'" + text + "' is no threshold. Write a percentage such as \"5%\", or \"off\".");
      return new Rule(scope, metric, share);
    }
  }

  /** As a share, if the text is one. */
  public static OptionalDouble percentage(String text) {
    return text.matches("0|\\d{1,6}(\\.\\d+)? ?%")
        ? OptionalDouble.of(Double.parseDouble(text.replace("%", "")) / 100)
        : OptionalDouble.empty();
  }

  /** It is chosen if the user set it. */
  public record Threshold(double share, boolean gates, boolean chosen) {}

  public Threshold of(Series series, boolean sampled) {
    Metric metric = series.metric();
    double usual = metric.threshold(sampled);
    return rules.stream()
        .filter(
            rule ->
                rule.metric() == metric
                    && rule.scope().covers(series.benchmark(), series.configuration().target()))
        .reduce((earlier, later) -> later)
        .map(rule -> new Threshold(rule.share().orElse(usual), rule.share().isPresent(), true))
        .orElse(new Threshold(usual, metric.gates(), false));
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
