package dev.swiftmark.harness.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A piece of a line, for colouring it and for comparing it. */
public record Span(Kind kind, String text) {
  /** In the order of their groups in {@link #tokens}. */
  public enum Kind {
    PLAIN,
    SYMBOL,
    STRING,
    COMMENT,
    /** A value or a label, whose name the compiler chose. */
    VALUE
  }

  /** The regex of a string literal. */
  static final String QUOTED = "\"[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+\"";

  static final String NOTHING = "(?!)";

  /**
   * Each kind is a regex without groups.
   *
   * @param starts the class of characters that a token can begin with. Most begin none, and are
   *     passed over several times sooner for it.
   */
  static Pattern tokens(String starts, String symbol, String comment, String value) {
    String kinds = String.join(")|(", symbol, QUOTED, comment, value);
    return Pattern.compile("(?=" + starts + ")(?:(" + kinds + "))");
  }

  static List<Span> split(String line, Pattern tokens, UnaryOperator<String> demangle) {
    List<Span> spans = new ArrayList<>();
    int done = 0;
    for (Matcher token = tokens.matcher(line); token.find(); done = token.end()) {
      if (token.start() > done)
        spans.add(new Span(Kind.PLAIN, line.substring(done, token.start())));
      int group = 1;
      while (token.start(group) < 0) group++;
      Kind kind = Kind.values()[group];
      spans.add(
          new Span(kind, kind == Kind.SYMBOL ? demangle.apply(token.group()) : token.group()));
    }
    if (done < line.length()) spans.add(new Span(Kind.PLAIN, line.substring(done)));
    return spans;
  }
}
