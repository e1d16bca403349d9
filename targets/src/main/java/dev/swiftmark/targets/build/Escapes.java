package dev.swiftmark.targets.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** LLVM writes the bytes of a file's name that are not ASCII as numbers. */
public final class Escapes {
  private static final Pattern IN_IR = Pattern.compile("\\\\(\\p{XDigit}{2})");
  private static final Pattern IN_ASSEMBLY = Pattern.compile("\\\\([0-3][0-7]{2})");

  private Escapes() {}

  public static String inIr(String text) {
    return decode(text, IN_IR, 16);
  }

  public static String inAssembly(String text) {
    return decode(text, IN_ASSEMBLY, 8);
  }

  private static String decode(String text, Pattern escape, int radix) {
    String bytes =
        escape
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(found.group(1), radix))));
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }
}
