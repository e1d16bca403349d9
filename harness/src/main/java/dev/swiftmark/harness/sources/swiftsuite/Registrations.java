package dev.swiftmark.harness.sources.swiftsuite;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.targets.build.SwiftText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What the suite's {@code utils/main.swift} says of its modules. One that it does not name, such as
 * a new one, counts as registered.
 *
 * @param conditions for each module that it registers, the conditions of the {@code #if}s around
 *     that
 * @param named also those that it registers only in a comment
 */
record Registrations(Map<String, List<String>> conditions, Set<String> named) {
  private static final Pattern REGISTER =
      Pattern.compile("\\bregister\\(\\s*(\\w+)\\.benchmarks\\b");
  private static final Pattern DIRECTIVE = Pattern.compile("\\s*#(if|elseif|else|endif)\\b(.*)");
  private static final List<String> DARWIN = List.of("canImport(Darwin)", "_runtime(_ObjC)");

  static Registrations of(Path root) throws IOException {
    Path main = root.resolve("utils/main.swift");
    return parse(Files.isRegularFile(main) ? SourceFiles.content(main).text() : "");
  }

  static Registrations parse(String text) {
    Map<String, List<String>> conditions = new HashMap<>();
    // Each open #if has the negations of its earlier branches, and then the present one's
    // condition.
    List<List<String>> open = new ArrayList<>();
    for (String line : SwiftText.code(text).lines().toList()) {
      Matcher directive = DIRECTIVE.matcher(line);
      if (directive.matches()) follow(directive.group(1), directive.group(2).strip(), open);
      List<String> around = open.stream().flatMap(List::stream).toList();
      // What several branches register is left to the compiler, under no condition.
      REGISTER
          .matcher(line)
          .results()
          .forEach(each -> conditions.merge(each.group(1), around, (first, second) -> List.of()));
    }
    return new Registrations(
        conditions,
        REGISTER.matcher(text).results().map(each -> each.group(1)).collect(Collectors.toSet()));
  }

  private static void follow(String directive, String condition, List<List<String>> open) {
    if (directive.equals("if")) {
      open.add(new ArrayList<>(List.of(condition)));
    } else if (!open.isEmpty()) {
      List<String> branches = open.remove(open.size() - 1);
      if (directive.equals("endif")) return;
      branches.add("!(" + branches.remove(branches.size() - 1) + ")");
      branches.add(directive.equals("else") ? "true" : condition);
      open.add(branches);
    }
  }

  boolean isSwitchedOff(String module) {
    return named.contains(module) && !conditions.containsKey(module);
  }

  /** Such a module may not even compile elsewhere. */
  boolean isOnlyForDarwin(String module) {
    return conditions.getOrDefault(module, List.of()).stream().anyMatch(DARWIN::contains);
  }

  /** What follows an {@code #if} that holds where the module is registered. */
  String conditionOf(String module) {
    List<String> all = conditions.getOrDefault(module, List.of());
    return all.isEmpty() ? "true" : "(" + String.join(") && (", all) + ")";
  }
}
