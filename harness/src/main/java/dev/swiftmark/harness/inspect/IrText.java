package dev.swiftmark.harness.inspect;

import dev.swiftmark.targets.build.Escapes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** LLVM's intermediate representation, after LLVM's own passes. */
final class IrText implements Dialect {
  // The names of types begin with a capital or with "swift.".
  private static final Pattern TOKENS =
      Span.tokens(
          "[\";%]|^",
          "(?<=@)\"" + Names.MANGLED + "[^\"]*\"",
          ";.*",
          "%(?!swift\\.)[a-z\\d._][\\w.-]*|^[\\w.-]+(?=:)");
  private static final Pattern FUNCTION = Pattern.compile("define [^@]*@(?:\"([^\"]*)\"|([^(]+))");
  private static final Pattern CALL =
      Pattern.compile(
          "  (?:%\\S+ = )?(?:\\w+ )?(?:call|invoke) [^@\"]*?([@%])(\"[^\"]*\"|[\\w.$-]+)\\(");
  private static final Pattern DEBUG = Pattern.compile(",? !dbg (!\\d+)");
  private static final Pattern FIELD =
      Pattern.compile("\\b(line|scope|file|inlinedAt|filename): (?:\"([^\"]*)\"|(!?\\d+))");
  private static final Pattern NOISE =
      Pattern.compile(" #\\d+\\b|,? ![\\w.]+ !\\d+|(?<=@)\\d+\\b|(?<=@\\.str\\.)\\d+");

  @Override
  public List<Section> read(List<String> lines, Origins origins) {
    Map<String, Map<String, String>> nodes = debugNodes(lines);
    Sections sections = new Sections();
    for (String line : lines) {
      if (line.startsWith("!") || line.startsWith(";") || line.startsWith("source_filename"))
        continue;
      Matcher function = FUNCTION.matcher(line);
      if (function.lookingAt()) sections.begin(function.group(function.start(1) < 0 ? 2 : 1));
      Matcher debug = DEBUG.matcher(line);
      boolean located = sections.inFunction() && debug.find();
      Line.Origin origin = located ? origin(debug.group(1), nodes, origins) : null;
      sections.add(new Line(located ? debug.replaceFirst("") : line, origin, cost(line)));
      if (line.equals("}")) sections.end();
    }
    return sections.all();
  }

  private static Map<String, Map<String, String>> debugNodes(List<String> lines) {
    Map<String, Map<String, String>> nodes = new HashMap<>();
    for (String line : lines) {
      if (!line.startsWith("!") || !line.contains(" ")) continue;
      Map<String, String> fields = new HashMap<>();
      for (Matcher field = FIELD.matcher(line); field.find(); )
        fields.put(field.group(1), field.group(field.start(2) < 0 ? 3 : 2));
      nodes.put(line.substring(0, line.indexOf(' ')), fields);
    }
    return nodes;
  }

  /** Library code that was inlined belongs to the user's line that called it. */
  private static Line.@Nullable Origin origin(
      String id, Map<String, Map<String, String>> nodes, Origins origins) {
    Set<Map<String, String>> seen = new HashSet<>();
    for (var at = nodes.get(id); at != null && seen.add(at); at = nodes.get(at.get("inlinedAt"))) {
      var scope = at.containsKey("file") ? at : nodes.get(at.get("scope"));
      var file = scope == null ? null : nodes.get(scope.get("file"));
      if (file == null) continue;
      Line.Origin origin =
          origins.at(Escapes.inIr(file.getOrDefault("filename", "")), at.getOrDefault("line", ""));
      if (origin != null) return origin;
    }
    return null;
  }

  private static @Nullable Cost cost(String line) {
    Matcher call = CALL.matcher(line);
    if (!call.lookingAt()) return null;
    return call.group(1).equals("%") ? Cost.INDIRECT : RuntimeCalls.of(call.group(2));
  }

  @Override
  public List<Cost> costs() {
    return RuntimeCalls.COSTS;
  }

  @Override
  public Pattern tokens() {
    return TOKENS;
  }

  @Override
  public String withoutNoise(String line) {
    return line.startsWith("attributes ") ? "" : NOISE.matcher(line).replaceAll("");
  }
}
