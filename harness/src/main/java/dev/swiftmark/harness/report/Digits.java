package dev.swiftmark.harness.report;

import dev.swiftmark.harness.series.Unit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;

/**
 * How figures that are read against each other are written: in one unit, and with as many decimals
 * as tell them all apart.
 *
 * @param grouped whether thousands are parted by commas
 */
record Digits(Scale scale, int decimals, boolean grouped) {
  /** Below this, a number is as easy to read as it is, without a larger unit or a comma. */
  private static final double SHORT = 10_000;

  private static final int USUAL_DECIMALS = 3;
  private static final int MOST_DECIMALS = 40;

  /** A count keeps every whole digit, and a fraction is never written as a whole number. */
  static Digits ofExact(Unit unit, Collection<Double> figures) {
    double[] values = figures.stream().mapToDouble(each -> each).distinct().sorted().toArray();
    double largest = Arrays.stream(values).map(Math::abs).max().orElse(0);
    double smallest = Arrays.stream(values).map(Math::abs).filter(each -> each > 0).min().orElse(0);
    Scale scale = largest < SHORT ? Scale.toFit(unit, 0) : Scale.toHold(unit, smallest, largest);
    for (; scale.size() > 1; scale = Scale.toFit(unit, scale.size() / 2)) {
      boolean grouped = largest / scale.size() >= 1000;
      for (int decimals = smallest / scale.size() < 10 ? 2 : 1;
          decimals <= USUAL_DECIMALS;
          decimals++) {
        Digits digits = new Digits(scale, decimals, grouped);
        if (digits.tellApart(values)) return digits;
      }
    }
    boolean whole = Arrays.stream(values).allMatch(Digits::isWhole);
    for (int decimals = whole ? 0 : USUAL_DECIMALS; ; decimals++) {
      Digits digits = new Digits(scale, decimals, largest >= SHORT);
      if (decimals == MOST_DECIMALS || (digits.tellApart(values) && digits.keepFractions(values)))
        return digits;
    }
  }

  /** The smallest gets three significant digits or more. */
  static Digits ofSampled(Unit unit, double smallest, double largest) {
    Scale scale = Scale.toHold(unit, smallest, largest);
    double least = smallest / scale.size();
    int decimals = least >= 1 || least <= 0 ? 2 : 2 - (int) Math.floor(Math.log10(least));
    return new Digits(scale, Math.min(decimals, 9), largest / scale.size() >= SHORT);
  }

  /** Whether one unit suits them all. */
  static boolean shareAUnit(Unit unit, double smallest, double largest) {
    return largest / Scale.toHold(unit, smallest, largest).size() < SHORT;
  }

  /** With as many more decimals as show that the two differ. */
  Digits tellingApart(double one, double other) {
    return one == other || decimals == MOST_DECIMALS || tellApart(new double[] {one, other})
        ? this
        : new Digits(scale, decimals + 1, grouped).tellingApart(one, other);
  }

  private static boolean isWhole(double value) {
    return value == Math.rint(value);
  }

  private boolean tellApart(double[] ascending) {
    for (int at = 1; at < ascending.length; at++)
      if (rounded(ascending[at - 1]).compareTo(rounded(ascending[at])) == 0) return false;
    return true;
  }

  private boolean keepFractions(double[] values) {
    return Arrays.stream(values)
        .allMatch(value -> isWhole(value) || rounded(value).stripTrailingZeros().scale() > 0);
  }

  private BigDecimal rounded(double value) {
    return BigDecimal.valueOf(value / scale.size()).setScale(decimals, RoundingMode.HALF_UP);
  }

  String number(double value) {
    return written(rounded(value));
  }

  /** An error is rounded up, so that none looks like 0. */
  String error(double value) {
    return written(BigDecimal.valueOf(value / scale.size()).setScale(decimals, RoundingMode.UP));
  }

  /** In the stored unit, it has no zeros at the end of its fraction. */
  String exact(double value) {
    return scale.size() > 1 && value != 0
        ? number(value)
        : written(rounded(value).stripTrailingZeros());
  }

  /** It is empty for a count. */
  String suffix() {
    return Scale.suffix(scale.unit());
  }

  private String written(BigDecimal number) {
    return grouped
        ? String.format(Locale.ROOT, "%,." + Math.max(0, number.scale()) + "f", number)
        : number.toPlainString();
  }
}
