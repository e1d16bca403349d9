package dev.swiftmark.harness.inspect;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Swift Intermediate Language, before or after it is optimized. */
final class SilText implements Dialect {
  private static final Pattern TOKENS =
      Span.tokens("[$\"/%b]", "(?<=@)" + Names.MANGLED, "//.*", "%\\d+|\\bbb\\d+");
  private static final String LOCATION = "loc (?:\\* )?\"([^\"]*)\":(\\d+):\\d+";
  private static final Pattern SCOPE =
      Pattern.compile("sil_scope (\\d+) \\{ (?:" + LOCATION + ")?.*?(?: inlined_at (\\d+))? }");
  private static final Pattern DEBUG_SUFFIX =
      Pattern.compile("(?:, " + LOCATION + ")?, scope (\\d+)\\s*(?://[^\"]*)?$");
  private static final Pattern USES =
      Pattern.compile("(?<! ) ++// (?:users?|id|type-defs): [^\"]*$");
  private static final Pattern FUNCTION = Pattern.compile("sil .*?@(\\S+) : .*\\{");
  private static final Pattern INSTRUCTION = Pattern.compile("  (?:[(%][^=]*= )?(\\w+)");
  private static final Pattern OPERAND_TYPE = Pattern.compile("(?<=%\\d{1,9}|undef) : \\$");
  private static final Pattern AFTER_A_TYPE = Pattern.compile("[,)\\]]| (?:to|as|on|of|in|with) ");
  private static final Pattern UUID = Pattern.compile("(?<=@opened\\(|@pack_element\\()\"[^\"]*\"");

  @Override
  public List<Section> read(List<String> lines, Origins origins) {
    Sections sections = new Sections();
    Map<String, Line.Origin> callSites = new HashMap<>();
    Map<String, Line.Origin> scopes = new HashMap<>();
    for (String line : lines) {
      if (line.startsWith("sil_scope ")) {
        Matcher scope = SCOPE.matcher(line);
        if (!scope.matches()) continue;
        Line.Origin site = scopes.get(scope.group(4));
        Line.Origin own = origins.at(scope.group(2), String.valueOf(scope.group(3)));
        callSites.put(scope.group(1), site);
        scopes.put(scope.group(1), own != null ? own : site);
      } else if (line.startsWith("} // end sil function")) {
        // A declaration can have braces too, which hold only notes of its effects, in brackets.
        boolean declaration = sections.lastLineStartsWith("[");
        sections.add(Line.plain("}"));
        if (declaration) sections.endAsNoFunction();
        else sections.end();
      } else if (sections.inFunction()) {
        // Such a comment only demangles the next line.
        if (!line.startsWith("  // function_ref ")) sections.add(inBody(line, origins, callSites));
      } else if (!line.startsWith("//")) {
        Matcher function = FUNCTION.matcher(line);
        if (function.matches()) sections.begin(function.group(1));
        sections.add(Line.plain(line));
      }
    }
    return sections.all();
  }

  /** Library code that was inlined belongs to the user's line that called it. */
  private static Line inBody(String line, Origins origins, Map<String, Line.Origin> callSites) {
    Matcher debug = DEBUG_SUFFIX.matcher(line);
    int scope = line.lastIndexOf(", scope ");
    int location = line.lastIndexOf(", loc ", scope);
    // Searching from the start of each line would take as long as all the rest.
    if (scope < 0 || !debug.find(location < 0 ? scope : location))
      return new Line(USES.matcher(line).replaceFirst(""), null, cost(line));
    Line.Origin own = origins.at(debug.group(1), String.valueOf(debug.group(2)));
    String text = line.substring(0, debug.start());
    return new Line(text, own != null ? own : callSites.get(debug.group(3)), cost(text));
  }

  private static @Nullable Cost cost(String line) {
    Matcher instruction = INSTRUCTION.matcher(line);
    if (!instruction.lookingAt()) return null;
    return switch (instruction.group(1)) {
      case "strong_retain",
          "retain_value",
          "copy_value",
          "explicit_copy_value",
          "strong_retain_unowned",
          "strong_copy_unowned_value",
          "strong_copy_unmanaged_value",
          "strong_copy_weak_value",
          "load_weak" ->
          Cost.RETAINS;
      case "load" -> line.contains(" [copy] ") ? Cost.RETAINS : null;
      case "strong_release", "release_value", "destroy_value" -> Cost.RELEASES;
      case "store" -> line.contains(" [assign] ") ? Cost.RELEASES : null;
      case "alloc_ref",
          "alloc_ref_dynamic",
          "alloc_box",
          "alloc_existential_box",
          "partial_apply" ->
          line.contains("[stack]") || line.contains("[on_stack]") ? null : Cost.ALLOCATIONS;
      case "class_method", "super_method" -> Cost.VTABLE;
      case "witness_method" -> Cost.WITNESS;
      // An exact one is the optimizer's guess at a receiver's class, and only compares a pointer.
      case "checked_cast_br" -> line.contains("[exact]") ? null : Cost.CASTS;
      case "checked_cast_addr_br",
          "unconditional_checked_cast",
          "unconditional_checked_cast_addr" ->
          Cost.CASTS;
      default -> null;
    };
  }

  @Override
  public List<Cost> costs() {
    return List.of(
        Cost.RETAINS, Cost.RELEASES, Cost.ALLOCATIONS, Cost.VTABLE, Cost.WITNESS, Cost.CASTS);
  }

  @Override
  public Pattern tokens() {
    return TOKENS;
  }

  @Override
  public String withoutNoise(String line) {
    // A line in brackets is the optimizer's note of a function's effects.
    if (line.startsWith("[") || line.startsWith("  debug_")) return "";
    String stable = UUID.matcher(line).replaceAll("_");
    return line.startsWith("  ") ? withoutOperandTypes(stable) : stable;
  }

  /** Swift 6.0 repeats the type of each operand, and 6.2 does not. */
  private static String withoutOperandTypes(String line) {
    StringBuilder kept = new StringBuilder();
    int at = 0;
    for (Matcher type = OPERAND_TYPE.matcher(line); type.find(at); at = endOfType(line, type.end()))
      kept.append(line, at, type.start());
    return kept.append(line, at, line.length()).toString();
  }

  private static int endOfType(String line, int start) {
    Matcher end = AFTER_A_TYPE.matcher(line);
    int depth = 0;
    for (int at = start; at < line.length(); at++) {
      if (depth == 0 && end.region(at, line.length()).lookingAt()) return at;
      char character = line.charAt(at);
      if ("(<[{".indexOf(character) >= 0) depth++;
      if (")>]}".indexOf(character) >= 0 && !line.startsWith("->", at - 1)) depth--;
    }
    return line.length();
  }
}
