package dev.swiftmark.harness.plan;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/**
 * A filter is a regular expression, and also stands for its own text, so that a name which is
 * pasted from a report matches itself.
 */
public final class Filters {
  private static final Pattern PLAIN = Pattern.compile("[\\w /=,:-]*");

  private Filters() {}

  public static Pattern of(String text) {
    if (flawOf(text).isPresent()) return Pattern.compile(text, Pattern.LITERAL);
    return Pattern.compile(PLAIN.matcher(text).matches() ? text : either(text));
  }

  private static String either(String text) {
    return Pattern.quote(text) + "|" + text;
  }

  /** The text that the filter was made of. */
  static String typed(Pattern filter) {
    String whole = filter.pattern();
    return IntStream.range(0, whole.length())
        .mapToObj(whole::substring)
        .filter(end -> either(end).equals(whole))
        .findFirst()
        .orElse(whole);
  }

  /** Why the text is no regular expression, if it is none. */
  static Optional<String> flawOf(String text) {
    try {
      Pattern unused = Pattern.compile(text);
      return Optional.empty();
    } catch (PatternSyntaxException invalid) {
      return Optional.of(invalid.getDescription());
    }
  }
}
