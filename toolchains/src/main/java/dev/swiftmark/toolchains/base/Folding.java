package dev.swiftmark.toolchains.base;

import static dev.swiftmark.toolchains.base.Characters.endWithin;
import static dev.swiftmark.toolchains.base.Characters.width;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Breaks long lines, so that no output for people passes {@link #WIDTH} columns. */
public final class Folding {
  public static final int WIDTH = 120;

  /** What is left of a line goes this much further in. */
  private static final String HANG = "  ";

  private static final int DEEPEST_INDENT = 40;
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?:Run: )?swiftmark (?:run|compare|explain|inspect|bisect|nightly|baseline|toolchain) ");

  private Folding() {}

  /** For text that can hold users' control characters. */
  public static String message(String text) {
    return fit(
        Stream.of(text.split("\r?\n", -1)).map(Characters::printable).collect(joining("\n")));
  }

  /** For printable text. A line that has colour was fitted before it was painted. */
  public static String fit(String text) {
    return Stream.of(text.split("\n", -1)).map(Folding::line).collect(joining("\n"));
  }

  private static String line(String line) {
    if (width(line) <= WIDTH || line.indexOf('\u001b') >= 0) return line;
    String text = line.strip();
    String indent = " ".repeat(Math.min(line.indexOf(text), DEEPEST_INDENT));
    List<String> lines = new ArrayList<>();
    for (String margin = indent; !text.isEmpty(); margin = indent + HANG) {
      if (COMMAND.matcher(text).lookingAt()) {
        lines.add(command(text, margin));
        break;
      }
      int end = breakIn(text, WIDTH - margin.length());
      lines.add(margin + text.substring(0, end).stripTrailing());
      text = text.substring(end).stripLeading();
    }
    return String.join("\n", lines);
  }

  /** The pieces of a text that has so many columns of its own. */
  public static List<String> within(String text, int columns) {
    List<String> lines = new ArrayList<>();
    String rest = text;
    do {
      int end = breakIn(rest, columns);
      lines.add(rest.substring(0, end).stripTrailing());
      rest = rest.substring(end).stripLeading();
    } while (!rest.isEmpty());
    return lines;
  }

  /** A word is broken only if no line can hold it. */
  private static int breakIn(String text, int columns) {
    int limit = endWithin(text, columns);
    if (limit == text.length()) return limit;
    Matcher command = COMMAND.matcher(text).region(0, Math.min(text.length(), limit + 30));
    while (command.find())
      if (command.start() <= limit && text.startsWith(": ", command.start() - 2))
        return command.start();
    int sentence = text.lastIndexOf(". ", limit - 1) + 1;
    if (sentence > limit / 3 && text.length() - sentence < columns - HANG.length()) return sentence;
    int space = text.lastIndexOf(' ', limit);
    if (space <= 0) return limit;
    // What is in backticks is there to be copied.
    boolean inCode = text.substring(0, space).chars().filter(each -> each == '`').count() % 2 == 1;
    int beforeCode = text.lastIndexOf(" `", space);
    return inCode && beforeCode > limit / 2 ? beforeCode : space;
  }

  /** A shell reads the lines as the one command that they were. */
  private static String command(String command, String indent) {
    StringBuilder folded = new StringBuilder();
    String margin = indent;
    String rest = command;
    while (width(margin + rest) > WIDTH) {
      int limit = endWithin(rest, WIDTH - margin.length() - "'\\".length());
      int space = 0;
      int safe = 0;
      boolean quoted = false;
      for (int at = 0; at <= limit; at = rest.offsetByCodePoints(at, 1)) {
        safe = at;
        if (!quoted && rest.startsWith(" #", at))
          return folded
              + (margin + rest.substring(0, at).stripTrailing() + "\n")
              + within(rest.substring(at + 2).strip(), WIDTH - indent.length() - 2).stream()
                  .map(comment -> indent + "# " + comment)
                  .collect(joining("\n"));
        char character = rest.charAt(at);
        if (character == ' ' && !quoted) space = at;
        if (at == limit) break;
        if (character == '\'') quoted = !quoted;
        else if (character == '\\' && !quoted) at++;
      }
      folded.append(margin);
      if (space > 0) {
        folded.append(rest, 0, space).append(" \\\n");
        rest = rest.substring(space + 1);
        margin = indent + HANG;
      } else {
        // An indent would part the word, and within quotes a backslash joins no lines.
        String quote = quoted ? "'" : "";
        folded.append(rest, 0, safe).append(quote).append("\\\n");
        rest = quote + rest.substring(safe);
        margin = "";
      }
    }
    return folded + margin + rest;
  }
}
