package dev.swiftmark.targets.build;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells a file that only declares things from one that runs. In doubt, a file runs. */
public final class Declarations {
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

  private static final Pattern VARIABLE =
      Pattern.compile(PREFIX + "(?:let|var)\\s++(?!_[\\s:=]).*");
  private static final Pattern OPERATOR_FIRST =
      Pattern.compile("[-+*/%&|^~<>=?:.,{].*|as[?!]?\\s.*|else\\b.*");
  private static final Pattern OPERATOR_LAST = Pattern.compile(".*[-+*/%&|^~<=?:,]");

  private Declarations() {}

  static boolean areAll(String source) {
    return topLevelOf(source)
            .filter(lines -> lines.stream().map(String::strip).allMatch(INERT.asMatchPredicate()))
            .isPresent()
        && !INTERPOLATING_VARIABLE.matcher(source).find();
  }

  /** Whether it can be a file of a library, where variables have any initial value. */
  public static boolean holdNoStatement(String source) {
    Optional<List<String>> lines = topLevelOf(source);
    if (lines.isEmpty()) return false;
    boolean inAVariable = false;
    boolean expectsAnOperand = false;
    for (String line : lines.get()) {
      String code = line.strip();
      if (code.isEmpty()) continue;
      // A string leaves no code, so a final = proves nothing unless the next line is indented.
      boolean goesOn =
          inAVariable
              && (OPERATOR_FIRST.matcher(code).matches()
                  || (expectsAnOperand && !line.startsWith(code)));
      inAVariable = goesOn || VARIABLE.matcher(code).matches();
      if (!inAVariable
          && !INERT.matcher(code).matches()
          && !code.matches("#(warning|error|sourceLocation)\\(\\)")) return false;
      if (!inAVariable && code.matches("(let|var)\\s.*")) return false;
      expectsAnOperand = OPERATOR_LAST.matcher(code).matches();
    }
    return true;
  }

  /** Its lines, with their brackets emptied. It is empty if those are not balanced. */
  private static Optional<List<String>> topLevelOf(String source) {
    StringBuilder top = new StringBuilder();
    int depth = 0;
    boolean inAList = false;
    for (char each : SwiftText.code(source.replace("\uFEFF", "")).toCharArray()) {
      if (each == '}' || each == ')' || each == ']') depth--;
      if (depth < 0) return Optional.empty();
      // The items of a list stay, since they can be calls.
      if (depth == 0) inAList = each == '[';
      if (depth == 0) top.append(each == ';' ? '\n' : each);
      else if (inAList) top.append(each == '\n' ? ' ' : each);
      if (each == '{' || each == '(' || each == '[') depth++;
    }
    return depth == 0 ? Optional.of(top.toString().lines().toList()) : Optional.empty();
  }
}
