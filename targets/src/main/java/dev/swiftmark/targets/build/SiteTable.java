package dev.swiftmark.targets.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The constants that one file of traced IR gains, laid out as sites.c declares them. They describe
 * themselves, so files that are edited apart need agree on nothing.
 */
final class SiteTable {
  private final Map<String, String> symbols = new HashMap<>();
  private final Set<String> types = new LinkedHashSet<>();
  private final StringBuilder definitions = new StringBuilder();

  /** The symbol of the innermost site. The frames come innermost first. */
  String site(List<DebugLines.Frame> frames) {
    String site = "null";
    for (int i = frames.size() - 1; i >= 0; i--) {
      DebugLines.Frame frame = frames.get(i);
      site =
          define(
              "constant { ptr, ptr, ptr, i32 } { ptr %s, ptr %s, ptr %s, i32 %d }"
                  .formatted(
                      site, name(frame.function().name()), name(frame.file()), frame.line()));
    }
    return site;
  }

  void addEmbeddedType(String symbol) {
    types.add(symbol);
  }

  private String name(String text) {
    return define("global { ptr, i32 } { ptr %s, i32 0 }".formatted(string(text)));
  }

  private String string(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    StringBuilder escaped = new StringBuilder();
    for (byte each : bytes) {
      if (each < ' ' || each == '"' || each == '\\') escaped.append("\\%02X".formatted(each));
      else escaped.append((char) each);
    }
    return define("constant [%d x i8] c\"%s\\00\"".formatted(bytes.length + 1, escaped));
  }

  private String define(String value) {
    return symbols.computeIfAbsent(
        value,
        unused -> {
          String symbol = "@swiftmark.site." + symbols.size();
          definitions.append(symbol + " = private " + value + "\n");
          return symbol;
        });
  }

  /** An Embedded program is one file, and only it reads the list of types. */
  String toIr() {
    StringJoiner named = new StringJoiner(", ", "[", "]\n");
    for (String type : types)
      named.add("[2 x ptr] [ptr @\"%s\", ptr %s]".formatted(type, string(type)));
    return definitions
        + "@swiftmark_types = weak constant [%d x [2 x ptr]] ".formatted(types.size() + 1)
        + named.add("[2 x ptr] zeroinitializer");
  }
}
