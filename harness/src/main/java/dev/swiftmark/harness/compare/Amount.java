package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.toolchains.base.ByteCount;
import dev.swiftmark.toolchains.base.UserError;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A figure that a user wrote. Its unit is as results store it, without {@code /op}. */
record Amount(double value, Unit unit) {
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d{1,15}(?:\\.\\d+)?)\\h?(\\p{L}*)(?:/op)?");
  private static final Map<String, Double> TIMES =
      Map.of("ns", 1.0, "us", 1e3, "µs", 1e3, "ms", 1e6, "s", 1e9);

  /** The role, such as "budget", says in an error what the text was meant to be. */
  static Amount parse(String role, Metric metric, String text) {
    return read(metric, text)
        .orElseThrow(
            () ->
                new UserError(
                    "'%s' is no %s for %s. Write %s."
                        .formatted(text, role, metric, exampleFor(metric))));
  }

  static Optional<Amount> read(Metric metric, String text) {
    Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
    // A launch is a time, or on a board a number of instructions.
    Unit unit =
        metric == Metric.LAUNCH && amount.matches() && amount.group(2).isEmpty()
            ? Unit.COUNT
            : metric.usualUnit();
    if (unit == Unit.BYTES) {
      OptionalDouble bytes = ByteCount.parseFractional(text.replaceFirst("(?i)/op$", ""));
      if (bytes.isPresent()) return Optional.of(new Amount(bytes.getAsDouble(), unit));
    } else if (amount.matches()) {
      Double factor = (unit == Unit.NANOSECONDS ? TIMES : Map.of("", 1.0)).get(amount.group(2));
      if (factor != null)
        return Optional.of(new Amount(Double.parseDouble(amount.group(1)) * factor, unit));
    }
    return Optional.empty();
  }

  static String exampleFor(Metric metric) {
    return switch (metric.usualUnit()) {
      case NANOSECONDS -> "a time such as \"2 ms\"";
      case BYTES -> "a size such as \"32 KiB\"";
      default -> "a number such as 0";
    };
  }
}
