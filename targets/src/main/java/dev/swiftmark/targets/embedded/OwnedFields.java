package dev.swiftmark.targets.embedded;

import dev.swiftmark.targets.embedded.Destructor.Expression;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Embedded Swift's types do not describe their fields, so this adds to the IR, for each destructor,
 * a function that only releases them. heap-ownership.h rehearses it to find the strong references.
 */
final class OwnedFields {
  private static final String TABLE = "@swiftmark_rehearsals";
  private static final Pattern CLASS = Pattern.compile("(%\"?T\\S+) = type <\\{ (.*) \\}>");
  private static final Pattern FIELD =
      Pattern.compile("getelementptr [a-z ]*(%\\S+), ptr \\S+, i32 0, i32 (\\d+)");
  private static final Pattern FUNCTION =
      Pattern.compile("define [^@]*(" + Destructor.SYMBOL + ")\\((.*)\\) .*?(#\\d+)?[^#]*\\{");
  private static final Pattern CALLEE = Pattern.compile("call [^@]*?(@[^(]+|%[^ (]+)\\(");
  private static final Pattern RELEASE =
      Pattern.compile("@swift_(?:release|bridgeObjectRelease|errorRelease)(?:_n)?");
  // The compiler outlines the destruction of a struct, an enum or an optional under these names.
  private static final Pattern OUTLINED = Pattern.compile("@\"\\$e.*WO[ehs]\"");
  // These hold none of the program's code, so they can be rehearsed whole.
  private static final Pattern COLLECTION =
      Pattern.compile("@\"\\$es\\d+_(?:ContiguousArray|Set|Dictionary)StorageCfD.*");

  private record Found(Set<Expression> calls, String attributes, boolean isInMetadata) {}

  private record Field(String type, int index) {}

  private final Set<Field> links = new HashSet<>();
  private final Map<String, Found> destructors = new LinkedHashMap<>();
  private final Map<String, Set<String>> calleesOfOutlined = new HashMap<>();

  private OwnedFields() {}

  /** Also lists the tables of the libraries, of which one that is not linked is null. */
  static void copyProgram(Path from, Writer to, List<String> libraries) throws IOException {
    copy(from, to, TABLE);
    List<String> tables = new ArrayList<>(List.of("ptr " + TABLE));
    for (String library : libraries) {
      to.append(tableOf(library) + " = extern_weak constant ptr\n");
      tables.add("ptr " + tableOf(library));
    }
    to.append(
        """
        @swiftmark_rehearsal_tables = constant [%d x ptr] [%s]
        @swiftmark_rehearsal_table_count = constant i32 %1$d
        """
            .formatted(tables.size(), String.join(", ", tables)));
  }

  static void copyLibrary(Path from, Writer to, String library) throws IOException {
    copy(from, to, tableOf(library));
  }

  private static String tableOf(String library) {
    return "@\"swiftmark_rehearsals." + library + "\"";
  }

  private static void copy(Path from, Writer to, String table) throws IOException {
    OwnedFields fields = new OwnedFields();
    try (BufferedReader lines = Files.newBufferedReader(from)) {
      List<String> function = new ArrayList<>();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        to.append(line).append('\n');
        if (line.startsWith("%")) fields.readType(line);
        else if (!function.isEmpty() || isOfInterest(line)) function.add(line);
        if (!line.equals("}") || function.isEmpty()) continue;
        fields.readFunction(function);
        function.clear();
      }
    }
    fields.appendRehearsals(to, table);
  }

  private static boolean isOfInterest(String line) {
    Matcher header = FUNCTION.matcher(line);
    return header.matches()
        && (OUTLINED.matcher(header.group(1)).matches()
            || (Destructor.NAME.matcher(header.group(1)).matches()
                && header.group(2).matches("ptr [^,]*%0")));
  }

  private void readType(String line) {
    Matcher type = CLASS.matcher(line);
    if (!type.matches()) return;
    String optional = type.group(1).replaceFirst("(\"?)$", "Sg$1");
    String fields = type.group(2);
    int index = 0;
    for (int at = 0, start = 0, depth = 0; at <= fields.length(); at++) {
      char next = at < fields.length() ? fields.charAt(at) : ',';
      if (next == '{') depth++;
      if (next == '}') depth--;
      if (next != ',' || depth > 0) continue;
      if (fields.substring(start, at).strip().equals(optional))
        links.add(new Field(type.group(1), index));
      index++;
      start = at + 1;
    }
  }

  private boolean isLink(String instruction) {
    Matcher field = FIELD.matcher(instruction);
    return field.matches()
        && links.contains(new Field(field.group(1), Integer.parseInt(field.group(2))));
  }

  private void readFunction(List<String> lines) {
    Matcher header = FUNCTION.matcher(lines.get(0));
    if (!header.matches()) return;
    String name = header.group(1);
    List<String> body = lines.subList(1, lines.size() - 1);
    if (OUTLINED.matcher(name).matches()) {
      Set<String> callees = new HashSet<>();
      for (String line : body) CALLEE.matcher(line).results().forEach(c -> callees.add(c.group(1)));
      calleesOfOutlined.put(name, callees);
    } else {
      destructors.put(
          name,
          new Found(
              COLLECTION.matcher(name).matches()
                  ? Set.of(callOf(header))
                  : new Destructor(body, this::isLink).callsOnItself(),
              header.group(3) == null ? "" : header.group(3),
              lines.get(0).contains(" void @")));
    }
  }

  /** Some processors have no calling convention for Swift. */
  private static Expression callOf(Matcher header) {
    return new Expression(
        "call %svoid %s(%s)"
            .formatted(
                header.group().contains(" swiftcc ") ? "swiftcc " : "",
                header.group(1),
                header.group(2).replace("%0", Expression.OPERAND)),
        Expression.SELF);
  }

  /** What is outlined can also call the {@code deinit} of a noncopyable value. */
  private boolean onlyReleases(String function, Set<String> seen) {
    if (RELEASE.matcher(function).matches() || !seen.add(function)) return true;
    Set<String> callees = calleesOfOutlined.get(function);
    return callees != null
        && callees.stream().allMatch(each -> each.startsWith("@llvm.") || onlyReleases(each, seen));
  }

  private Set<Expression> releases(String destructor, Set<String> seen) {
    Set<Expression> releases = new LinkedHashSet<>();
    Found found = destructors.get(destructor);
    if (found == null || !seen.add(destructor)) return releases;
    if (COLLECTION.matcher(destructor).matches()) return found.calls();
    for (Expression call : found.calls()) {
      if (call.operands().contains(Expression.SELF)) releases.addAll(releases(call.callee(), seen));
      else if (onlyReleases(call.callee(), new HashSet<>())) releases.add(call);
    }
    return releases;
  }

  private void appendRehearsals(Writer to, String table) throws IOException {
    List<String> rows = new ArrayList<>();
    for (Map.Entry<String, Found> destructor : destructors.entrySet()) {
      Set<Expression> releases = releases(destructor.getKey(), new HashSet<>());
      if (releases.isEmpty() || !destructor.getValue().isInMetadata()) continue;
      String name = "@swiftmark_release_fields." + rows.size();
      List<String> body = new ArrayList<>();
      releases.forEach(release -> emit(release, body));
      to.append(
          "define private void %s(ptr %%0) %s {\nentry:\n%s  ret void\n}\n"
              .formatted(name, destructor.getValue().attributes(), String.join("", body)));
      rows.add("[2 x ptr] [ptr %s, ptr %s]".formatted(destructor.getKey(), name));
    }
    rows.add("[2 x ptr] zeroinitializer");
    to.append(
        "%s = constant [%d x [2 x ptr]] [%s]\n"
            .formatted(table, rows.size(), String.join(", ", rows)));
  }

  /** Returns the name of the result. */
  private static String emit(Expression expression, List<String> body) {
    if (expression.equals(Expression.SELF)) return expression.text();
    String text = expression.text();
    for (Expression operand : expression.operands())
      text = text.replaceFirst(Pattern.quote(Expression.OPERAND), emit(operand, body));
    String name = "%v" + body.size();
    body.add("  " + (text.matches("call (swiftcc )?void .*") ? "" : name + " = ") + text + "\n");
    return name;
  }
}
