package dev.swiftmark.targets.build;

import java.util.regex.Pattern;

/** Tells a file that only declares things from one that runs. In doubt, a file runs. */
final class Declarations {
  private static final String PREFIX =
      "(?:(?:@\\w++(?:\\(\\))?|(?:public|package|internal|fileprivate|private|open|final|indirect|nonisolated|distributed|prefix|postfix|infix)(?:\\(\\))?)(?:\\s++|$))*+";

  /** It is matched with a line whose brackets have been emptied. */
  private static final Pattern INERT =
      Pattern.compile(
          PREFIX
              + "(?:(?:import|func|struct|class|enum|protocol|extension|actor|typealias|operator|precedencegroup|macro)\\s[^{]*+(?:\\{})?"
              + "|(?:let|var)\\s[^={]*+(?:\\{}|=\\s*+(?:-?\\d[\\w.]*+|true|false|nil|\\[])?)?"
              + "|#(?:if|elseif|else|endif)\\b.*|#!.*|(?:where\\s|->|:)[^{]*+(?:\\{})?|\\{}|)");

  private static final Pattern INTERPOLATING_VARIABLE =
      Pattern.compile("(?m)^(?:\\w+ )?(?:let|var) .*(\\\\#*\\(|\"\"\")");

  private Declarations() {}

  static boolean areAll(String source) {
    StringBuilder top = new StringBuilder();
    int depth = 0;
    boolean inAList = false;
    for (char each : SwiftText.code(source.replace("\uFEFF", "")).toCharArray()) {
      if (each == '}' || each == ')' || each == ']') depth--;
      if (depth < 0) return false;
      // The items of a list stay, since they can be calls.
      if (depth == 0) inAList = each == '[';
      if (depth == 0 || inAList) top.append(each == ';' ? '\n' : each);
      if (each == '{' || each == '(' || each == '[') depth++;
    }
    return depth == 0
        && top.toString().lines().map(String::strip).allMatch(INERT.asMatchPredicate())
        && !INTERPOLATING_VARIABLE.matcher(source).find();
  }
}
