package dev.swiftmark.toolchains.base;

import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** How text shows on a terminal. */
public final class Characters {
  /** These pictures take two columns, which JLine's table does not know. */
  private static final Pattern WIDE_SYMBOL =
      Pattern.compile("[⌚⌛⏩-⏬⏰⏳◽◾☔☕♈-♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓-❕❗➕-➗➰➿⬛⬜⭐⭕]");

  /** It turns the symbol before it into a picture of two columns. */
  private static final int AS_A_PICTURE = 0xFE0F;

  private Characters() {}

  /** The columns that it takes: two for a Chinese character, and none for a combining accent. */
  public static int width(String text) {
    int columns = 0;
    for (int at = 0; at < text.length(); ) {
      int character = text.codePointAt(at);
      columns += width(character);
      at += Character.charCount(character);
    }
    return columns;
  }

  private static int width(int character) {
    if (character < 0x300 || character == AS_A_PICTURE) return 1;
    return character >= '⌚'
            && character <= '⭕'
            && WIDE_SYMBOL.matcher(Character.toString(character)).matches()
        ? 2
        : Math.max(0, WCWidth.wcwidth(character));
  }

  /** The index at which the text must end to fit. At least one character is before it. */
  static int endWithin(String text, int columns) {
    int at = 0;
    for (int used = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      used += width(text.codePointAt(at));
      if (used > columns && at > 0) break;
    }
    return at;
  }

  /**
   * Names come from users' code, and must not steer a terminal or break a row. What would is spelt
   * as a regular expression spells it, so that the name still works as a filter.
   */
  public static String printable(String text) {
    int first = 0;
    while (first < text.length() && !steers(text.charAt(first))) first++;
    if (first == text.length()) return text;
    StringBuilder safe = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      if (!steers(character)) safe.append(character);
      else if (character == '\t' || character == '\n' || character == '\r') safe.append(' ');
      else safe.append("\\x{").append(Integer.toHexString(character)).append('}');
    }
    return safe.toString();
  }

  /** Besides the controls, these are the separators of lines and the overrides of direction. */
  private static boolean steers(int character) {
    return Character.isISOControl(character)
        || (character >= 0x2028 && character <= 0x202E)
        || (character >= 0x2066 && character <= 0x2069);
  }
}
