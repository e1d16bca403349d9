package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/** How large a change must be to count, and whether it then fails the gate. A later rule wins. */
public record Thresholds(List<Rule> rules) {
  private static final double SAMPLED = 0.02;
  private static final double SIZES = 0.01;
  private static final Set<String> ANY_RISE = Set.of("allocations", "mallocs", "leaks", "retains");

  /** Mending a leak adds releases, and stack promotion adds no-ops. */
  private static final Set<String> ONLY_SHOWN = Set.of("releases", "arc-noops");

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

  static double usual(String metric, boolean sampled) {
    return sampled ? SAMPLED : ONLY_SHOWN.contains(metric) || ANY_RISE.contains(metric) ? 0 : SIZES;
  }

  /** It is chosen if the user set it. */
  public record Threshold(double share, boolean gates, boolean chosen) {}

  public Threshold of(String benchmark, String target, String metric, boolean sampled) {
    boolean shown = ONLY_SHOWN.contains(metric);
    double usual = usual(metric, sampled);
    return rules.stream()
        .filter(rule -> rule.metric().id().equals(metric) && rule.scope().covers(benchmark, target))
        .reduce((earlier, later) -> later)
        .map(rule -> new Threshold(rule.share().orElse(usual), rule.share().isPresent(), true))
        .orElse(new Threshold(usual, !shown, false));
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
