package dev.swiftmark.targets.build;

/** Finds the code in Swift source, as far as is needed to see attributes and imports. */
public final class SwiftText {
  private final String text;
  private int at;
  private int afterHashes;

  private SwiftText(String text) {
    this.text = text;
  }

  /**
   * The text with a space in place of each comment and string literal. Lines keep their numbers.
   */
  public static String code(String text) {
    return new SwiftText(text).read();
  }

  /** One line, up to the comment that ends it. */
  public static String withoutComment(String line) {
    SwiftText reader = new SwiftText(line);
    while (reader.at < line.length() && !line.startsWith("//", reader.at))
      if (!reader.skipComment() && !reader.skipString()) reader.at++;
    return line.substring(0, Math.min(reader.at, line.length()));
  }

  private String read() {
    StringBuilder code = new StringBuilder();
    while (at < text.length()) {
      int start = at;
      if (!skipComment() && !skipString()) {
        code.append(text.charAt(at++));
        continue;
      }
      code.append(' ');
      for (int i = start; i < Math.min(at, text.length()); i++)
        if (text.charAt(i) == '\n') code.append('\n');
    }
    return code.toString();
  }

  private boolean skipComment() {
    if (take("//")) {
      while (at < text.length() && !atLineEnd()) at++;
      return true;
    }
    if (!take("/*")) return false;
    for (int depth = 1; depth > 0 && at < text.length(); ) {
      if (take("/*")) depth++;
      else if (take("*/")) depth--;
      else at++;
    }
    return true;
  }

  // Interpolations are not parsed: a string in one just splits the outer literal in two.
  private boolean skipString() {
    // Remembered, so that a long row of hashes is passed over only once.
    afterHashes = Math.max(afterHashes, at);
    while (text.startsWith("#", afterHashes)) afterHashes++;
    if (!text.startsWith("\"", afterHashes)) return false;
    String hashes = text.substring(at, afterHashes);
    at = afterHashes;
    boolean multiline = take("\"\"\"\n") || take("\"\"\"\r");
    if (!multiline) at++;
    String end = (multiline ? "\"\"\"" : "\"") + hashes;
    String escape = "\\" + hashes;
    while (at < text.length() && !take(end) && (multiline || !atLineEnd())) {
      take(escape);
      at++;
    }
    return true;
  }

  private boolean atLineEnd() {
    return text.charAt(at) == '\n' || text.charAt(at) == '\r';
  }

  private boolean take(String token) {
    boolean found = text.startsWith(token, at);
    if (found) at += token.length();
    return found;
  }
}
