package dev.swiftmark.toolchains.base;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number of bytes as people write it: 4096, 0x1000, 4K, 4 KiB or 4.1 KB. KB, MB and GB are powers
 * of 1,000, and the other units are powers of 1,024.
 */
public final class ByteCount {
  private static final Pattern FORM =
      Pattern.compile(
          "(?i)(?:0x(?<hex>\\p{XDigit}++)|(?<decimal>\\d{1,15}(?:\\.\\d+)?))\\h?"
              + "(?:(?<prefix>[KMG])(?<suffix>i?B)?|B)?");

  /** A double holds every whole number up to this, and sums of a few cannot overflow a long. */
  private static final double LARGEST = 0x1p53;

  private ByteCount() {}

  /** Reads a whole number of bytes. */
  public static OptionalLong parse(String text) {
    // A leading zero suggests an address that lacks its 0x.
    if (text.matches("0\\d.*")) return OptionalLong.empty();
    OptionalDouble bytes = parseFractional(text);
    if (bytes.isEmpty() || bytes.getAsDouble() % 1 != 0) return OptionalLong.empty();
    return OptionalLong.of((long) bytes.getAsDouble());
  }

  /** Reads a number of bytes that can have a fraction, as an average does. */
  public static OptionalDouble parseFractional(String text) {
    Matcher amount = FORM.matcher(text);
    if (!amount.matches()) return OptionalDouble.empty();
    BigDecimal number =
        amount.group("hex") == null
            ? new BigDecimal(amount.group("decimal"))
            : new BigDecimal(new BigInteger(amount.group("hex"), 16));
    String prefix = amount.group("prefix");
    int power = prefix == null ? 0 : 1 + "KMG".indexOf(prefix.toUpperCase(Locale.ROOT));
    BigDecimal unit = BigDecimal.valueOf(hasDecimalUnit(text) ? 1000 : 1024).pow(power);
    return OptionalDouble.of(Math.min(number.multiply(unit).doubleValue(), LARGEST));
  }

  /** Whether it is a count in KB, MB or GB, by which some people mean powers of 1,024. */
  public static boolean hasDecimalUnit(String text) {
    Matcher amount = FORM.matcher(text);
    return amount.matches() && "B".equalsIgnoreCase(amount.group("suffix"));
  }
}
