package dev.swiftmark.targets.run;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One metric in the configuration of a benchmark that was written for package-benchmark.
 *
 * @param name that of its case in {@code BenchmarkMetric}, or a custom metric's own
 * @param operations how many of them one call of the body has
 * @param limits its entry in {@code thresholds:}, if it has one
 */
public record Declaration(String name, Kind kind, long operations, @Nullable Limits limits) {
  private static final Pattern WORD = Pattern.compile("(\\w+)(?:=([^/]*)/(-?\\d{1,19})?)?");

  /** Whether the metric is the suite's own, and which way it then improves. */
  public enum Kind {
    BUILT_IN,
    CUSTOM,
    CUSTOM_PREFERRING_LARGER
  }

  /**
   * With neither, the metric does not gate.
   *
   * @param amount for one call of the body
   */
  public record Limits(@Nullable Double percent, @Nullable Double amount) {}

  /** By the IDs of their blocks, in the order of each configuration, with the custom ones last. */
  static Map<Long, List<Declaration>> listedIn(Execution listing) {
    Map<Long, List<Declaration>> all = new HashMap<>();
    for (Report report : listing.reports()) {
      if (!report.kind().startsWith("declares")) continue;
      List<Declaration> its = all.computeIfAbsent(report.number(0), unused -> new ArrayList<>());
      if (report.kind().equals("declares-custom")) {
        its.add(custom(report));
        continue;
      }
      for (String word : report.text().split(" ", -1))
        if (!word.isEmpty()) its.add(of(word, report));
    }
    return all;
  }

  private static Declaration custom(Report report) {
    String[] parts = report.text().split(" ", 2);
    Declaration polarity = of(parts[0], report);
    return new Declaration(
        parts[parts.length - 1],
        polarity.name.equals("larger") ? Kind.CUSTOM_PREFERRING_LARGER : Kind.CUSTOM,
        polarity.operations,
        polarity.limits);
  }

  private static Declaration of(String word, Report report) {
    Matcher parts = WORD.matcher(word);
    if (!parts.matches() || report.number(1) < 1)
      throw new NotMeasured(Status.FAILED, "Its list of metrics is garbled at '" + word + "'.");
    return new Declaration(
        parts.group(1),
        Kind.BUILT_IN,
        report.number(1),
        parts.group(2) == null ? null : new Limits(limit(parts.group(2)), limit(parts.group(3))));
  }

  /** An infinite limit is none. */
  private static @Nullable Double limit(@Nullable String text) {
    return text != null && text.matches("-?\\d+(\\.\\d+)?(e[-+]\\d+)?")
        ? Double.valueOf(Math.abs(Double.parseDouble(text)))
        : null;
  }
}
