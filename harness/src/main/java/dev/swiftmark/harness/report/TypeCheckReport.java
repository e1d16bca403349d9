package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.results.Hotspot;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.ToolchainNames;
import dev.swiftmark.harness.series.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the type checker spent its time. Targets and levels hardly differ, so one stands for all.
 */
final class TypeCheckReport {
  private static final int MOST = 3;

  private TypeCheckReport() {}

  static String render(List<Result> results) {
    Map<String, Result> profiles = new LinkedHashMap<>();
    ToolchainNames toolchains = ToolchainNames.in(results);
    for (Result result : results)
      if (!Hotspot.in(result, Hotspot.EXPRESSIONS).isEmpty())
        profiles.putIfAbsent(
            result.benchmark() + " with " + toolchains.brief(result.toolchain()), result);
    return profiles.entrySet().stream()
        .map(each -> describe(each.getKey(), each.getValue()))
        .collect(joining());
  }

  private static String describe(String subject, Result result) {
    Table table = new Table(2);
    for (String key : List.of(Hotspot.EXPRESSIONS, Hotspot.BODIES)) {
      for (Hotspot spot : Hotspot.in(result, key).stream().limit(MOST).toList()) {
        table.add(
            spot.location(),
            spot.name() == null ? "expression" : "body of " + spot.name(),
            Scale.brief(Unit.NANOSECONDS, (double) spot.time()));
      }
    }
    return "Slowest to type-check in " + Table.printable(subject) + ":\n" + table.indented();
  }
}
