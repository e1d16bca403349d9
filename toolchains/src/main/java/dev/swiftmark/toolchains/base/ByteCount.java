package dev.swiftmark.toolchains.base;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number of bytes as people write it: 4096, 0x1000, 4K or 4 KiB. The units are powers of 1024.
 */
public final class ByteCount {
  private static final Pattern FORM =
      Pattern.compile("(?i)(0x\\p{XDigit}{1,9}|0|[1-9]\\d{0,12}) ?(?:([KMG])(?:i?B)?)?");

  private ByteCount() {}

  public static OptionalLong parse(String text) {
    Matcher amount = FORM.matcher(text);
    if (!amount.matches()) return OptionalLong.empty();
    int shift =
        amount.group(2) == null
            ? 0
            : 10 * (1 + "KMG".indexOf(amount.group(2).toUpperCase(Locale.ROOT)));
    return OptionalLong.of(
        Math.min(Long.decode(amount.group(1)), Long.MAX_VALUE >> (shift + 2)) << shift);
  }
}
