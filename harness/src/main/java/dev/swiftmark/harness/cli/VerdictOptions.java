package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say when a change counts. */
final class VerdictOptions {
  @Option(
      names = "--threshold",
      paramLabel = "[METRIC=]LIMIT",
      split = ",",
      description = "Such as 5%% for all timings, size=0%%, mallocs=2 or retains=off.")
  private List<String> thresholds = new ArrayList<>();

  @Option(
      names = "--patience",
      paramLabel = "TIME",
      description = "How long to sample one undecided pair (default: 10s).")
  private @Nullable String patience;

  @Option(
      names = "--renamed",
      paramLabel = "OLD=NEW",
      description = "A benchmark or block that has a new name in the candidate.")
  private List<String> renamed = new ArrayList<>();

  @Option(
      names = "--removed",
      paramLabel = "NAME",
      description = "A benchmark or block that the candidate lacks on purpose.")
  private List<String> removed = new ArrayList<>();

  Settings addTo(Settings settings) {
    for (String given : thresholds) {
      int equals = given.indexOf('=');
      if (equals < 0 && Thresholds.percentage(given).isEmpty() && !given.matches("(?i)off|false"))
        throw new UserError(
            ("'%s' is no threshold. Write a percentage such as 5%% for all timings, or name the"
                    + " metric of an amount, as in mallocs=2 or time=20ns.")
                .formatted(given));
      List<Metric> metrics =
          equals < 0
              ? Stream.of(Metric.values()).filter(Metric::isTiming).toList()
              : List.of(Metric.named(given.substring(0, equals)));
      metrics.forEach(
          metric ->
              settings.typed(
                  Thresholds.Rule.parse(Scope.EVERYTHING, metric, given.substring(equals + 1))));
    }
    return settings.typed("patience", patience).typed("renamed", renamed).typed("removed", removed);
  }
}
