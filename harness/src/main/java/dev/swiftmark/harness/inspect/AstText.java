package dev.swiftmark.harness.inspect;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The type-checked syntax tree, in which indentation gives the nesting. */
final class AstText implements Dialect {
  private static final Pattern TOKENS =
      Span.tokens("[\\w\"]", "(?<=^\\(| \\()\\w+", Span.NOTHING, Span.NOTHING);
  private static final Pattern DECLARATION =
      Pattern.compile(" *\\((\\w+_decl|protocol) (?:.*? \"([^\"]*)\")?");
  private static final Pattern ACCESSOR = Pattern.compile(" (\\w+) for=\"");
  private static final Pattern RANGE = Pattern.compile(" range=\\[(.*?):(\\d+):\\d+ - ");
  private static final Pattern ADDRESS =
      Pattern.compile(" (?:\\w+=0x\\p{XDigit}+|<anonymous @ 0x\\p{XDigit}+>)");
  private static final Pattern NOISE =
      Pattern.compile(
          " (?:range=\\[[^\\]]*]|location=.*?:\\d+:\\d+)|@[^\"@]*\\.swift:\\d+:\\d+|0x\\p{XDigit}{8,}"
              + "|(?<!\\))\\)++$");
  private static final Set<String> FUNCTIONS =
      Set.of(
          "func_decl",
          "accessor_decl",
          "constructor_decl",
          "destructor_decl",
          "top_level_code_decl");

  /** A declaration that the line in hand is inside. */
  private record Open(int depth, String name) {}

  @Override
  public List<Section> read(List<String> lines, Origins origins) {
    Sections sections = new Sections();
    Deque<Open> enclosing = new ArrayDeque<>();
    int functionDepth = 0;
    for (String line : lines) {
      if (line.isBlank()) continue;
      int depth = line.length() - line.stripLeading().length();
      if (sections.inFunction() && depth <= functionDepth) sections.end();
      while (!enclosing.isEmpty() && enclosing.getLast().depth() >= depth) enclosing.removeLast();
      Matcher declaration = DECLARATION.matcher(line);
      if (!sections.inFunction() && declaration.lookingAt()) {
        enclosing.add(new Open(depth, name(declaration, line)));
        if (FUNCTIONS.contains(declaration.group(1))) {
          sections.begin(enclosing.stream().map(Open::name).collect(Collectors.joining(".")));
          functionDepth = depth;
        }
      }
      Matcher range = RANGE.matcher(line);
      sections.add(
          new Line(
              ADDRESS.matcher(line).replaceAll(""),
              range.find() ? origins.at(range.group(1), range.group(2)) : null,
              null));
    }
    return sections.all();
  }

  private static String name(Matcher declaration, String line) {
    if (declaration.group(1).equals("top_level_code_decl")) return "main";
    Matcher accessor = ACCESSOR.matcher(line);
    if (declaration.group(1).equals("accessor_decl") && accessor.find()) return accessor.group(1);
    return String.valueOf(declaration.group(2));
  }

  @Override
  public List<Cost> costs() {
    return List.of();
  }

  @Override
  public Pattern tokens() {
    return TOKENS;
  }

  @Override
  public String withoutNoise(String line) {
    // Swift 6.0 spells the key with a space.
    return NOISE.matcher(line).replaceAll("").replace(" interface type=", " interface_type=");
  }
}
