package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.toolchains.base.UserError;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A figure that a user wrote. Its unit is as results store it, without {@code /op}. */
record Amount(double value, String unit) {
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d{1,15}(?:\\.\\d+)?)\\h?(\\p{L}*)(?:/op)?");
  private static final Map<String, Double> TIMES =
      Map.of("ns", 1.0, "us", 1e3, "µs", 1e3, "ms", 1e6, "s", 1e9);
  private static final Map<String, Double> BYTES =
      Map.of(
          "", 1.0, "b", 1.0, "kb", 1e3, "mb", 1e6, "gb", 1e9, "kib", 0x1p10, "mib", 0x1p20, "gib",
          0x1p30);

  /** Its role, such as "budget", is for the message. */
  static Amount parse(String role, Metric metric, String text) {
    Matcher amount = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
    // A launch is a time, or on a board a number of instructions.
    String unit =
        metric == Metric.LAUNCH && amount.matches() && amount.group(2).isEmpty()
            ? "count"
            : metric.usualUnit();
    Map<String, Double> units =
        unit.equals("ns") ? TIMES : unit.equals("B") ? BYTES : Map.of("", 1.0);
    Double factor = amount.matches() ? units.get(amount.group(2)) : null;
    if (factor != null) return new Amount(Double.parseDouble(amount.group(1)) * factor, unit);
    String example =
        unit.equals("ns")
            ? "a time such as \"2 ms\""
            : unit.equals("B") ? "a size such as \"32 KiB\"" : "a number such as 0";
    throw new UserError(
        "'" + text + "' is no " + role + " for " + metric.id() + ". Write " + example + ".");
  }
}
