package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.results.Hotspot;
import dev.swiftmark.toolchains.host.Completed;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The type checker's own account of its time, as {@code 1.25ms<tab>FILE:LINE:COLUMN[<tab>NAME]}.
 */
final class TypeCheckProfile {
  private static final int MOST = 10;
  private static final Pattern ENTRY =
      Pattern.compile("(\\d{1,9}\\.\\d+)ms\t([^\t]*)(?:\t(.*))?", Pattern.DOTALL);
  // The SDK's interfaces have absolute paths, and macro expansions and synthesized code no file.
  private static final Pattern IN_A_USERS_FILE =
      Pattern.compile("(?:\\./)?([^/@<].*\\.swift:\\d+):\\d+", Pattern.DOTALL);
  private static final Comparator<Hotspot> BY_TIME = Comparator.comparingLong(Hotspot::time);

  private final Map<String, Hotspot> expressions = new HashMap<>();
  private final Map<String, Hotspot> bodies = new HashMap<>();

  /** Returns the rest of the output, in which a failure is then not buried. */
  Completed takeFrom(Completed compiler) {
    String stdout = takeFrom(compiler.stdout());
    return new Completed(
        compiler.status(), compiler.timedOut(), stdout, takeFrom(compiler.stderr()));
  }

  private String takeFrom(String output) {
    StringJoiner rest = new StringJoiner("\n");
    for (String line : output.lines().toList()) {
      Matcher entry = ENTRY.matcher(line);
      if (entry.matches()) add(entry);
      else rest.add(line);
    }
    return rest.toString();
  }

  private void add(Matcher entry) {
    Matcher place = IN_A_USERS_FILE.matcher(entry.group(2));
    if (!place.matches()) return;
    long time = Math.round(Double.parseDouble(entry.group(1)) * 1e6);
    String name = entry.group(3) == null ? null : shortened(entry.group(3), entry.group(2));
    // An expression's time includes those within it, so a line's times must not be added.
    (name == null ? expressions : bodies)
        .merge(
            place.group(1), new Hotspot(place.group(1), time, name), BinaryOperator.maxBy(BY_TIME));
  }

  /** From "global function main.(file).area(of:)@main.swift:3:6" to "area(of:)". */
  private static String shortened(String declaration, String location) {
    return declaration.replace("@" + location, "").replaceFirst("^.*?\\.\\(file\\)\\.", "");
  }

  Map<String, List<Hotspot>> details() {
    return new TreeMap<>(
        Map.of(Hotspot.EXPRESSIONS, slowest(expressions), Hotspot.BODIES, slowest(bodies)));
  }

  private static List<Hotspot> slowest(Map<String, Hotspot> all) {
    return all.values().stream()
        .sorted(BY_TIME.reversed().thenComparing(Hotspot::location))
        .limit(MOST)
        .toList();
  }
}
