package dev.swiftmark.harness.report;

import dev.swiftmark.harness.series.Unit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** A unit for reading. Stored units are fixed; only text is scaled. */
public record Scale(String unit, double size) {
  private static final List<String> TIMES = List.of("ns", "us", "ms", "s");
  private static final List<String> BYTES = List.of("B", "KiB", "MiB", "GiB");

  /** The largest unit in which the value is still at least 1. */
  static Scale toFit(Unit stored, double value) {
    String base = stored.whole().toString();
    List<String> units =
        switch (stored.whole()) {
          case NANOSECONDS -> TIMES;
          case BYTES -> BYTES;
          default -> List.of(base);
        };
    double step = stored.whole() == Unit.BYTES ? 1024 : 1000;
    int index = 0;
    while (index + 1 < units.size() && value >= Math.pow(step, index + 1)) index++;
    return new Scale(
        units.get(index) + stored.toString().substring(base.length()), Math.pow(step, index));
  }

  /** One unit for a range: the largest in which its least is still a tenth, and its most 1. */
  static Scale toHold(Unit stored, double smallest, double largest) {
    return toFit(stored, Math.min(10 * smallest, largest));
  }

  String number(double value, int decimals) {
    return BigDecimal.valueOf(value / size)
        .setScale(decimals, RoundingMode.HALF_UP)
        .toPlainString();
  }

  /** Every whole digit, and three decimals or as many more as show a fraction. */
  static String exactly(double value) {
    BigDecimal all = BigDecimal.valueOf(value);
    BigDecimal rounded = all.setScale(3, RoundingMode.HALF_UP).stripTrailingZeros();
    // What is left past nine decimals comes from arithmetic, and was not measured.
    return (rounded.scale() > 0
            ? rounded
            : all.setScale(9, RoundingMode.HALF_UP).stripTrailingZeros())
        .toPlainString();
  }

  static String exactly(Unit stored, double value) {
    return exactly(value) + suffix(stored.toString());
  }

  static String suffix(String unit) {
    return unit.startsWith("count") ? unit.substring("count".length()) : " " + unit;
  }

  /** Three significant digits and the unit. */
  public static String brief(Unit stored, double value) {
    Scale scale = toFit(stored, value);
    double scaled = value / scale.size();
    boolean whole = scale.size() == 1 && scaled == Math.rint(scaled);
    return scale.number(value, whole || scaled >= 100 ? 0 : scaled >= 10 ? 1 : 2)
        + suffix(scale.unit());
  }
}
