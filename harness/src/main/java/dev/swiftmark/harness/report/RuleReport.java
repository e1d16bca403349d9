package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.results.Breach;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.ToolchainNames;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Budgets that were broken, and rules that nothing fell under. */
public final class RuleReport {
  private RuleReport() {}

  public static String breaches(List<Breach> breaches) {
    var toolchains = ToolchainNames.in(breaches.stream().map(Breach::result).toList());
    return lines(breaches.stream().map(breach -> describe(breach, toolchains)));
  }

  public static String sentences(List<String> sentences) {
    return lines(sentences.stream());
  }

  public static String unused(List<Scope> thresholds) {
    return lines(
        thresholds.stream()
            .map(
                scope ->
                    "Not checked: no figure falls under the thresholds of '%s' on '%s'."
                        .formatted(scope.benchmarkGlob(), scope.targetGlob())));
  }

  private static String lines(Stream<String> lines) {
    return lines.map(line -> Table.printable(line) + "\n").collect(joining());
  }

  private static String describe(Breach breach, ToolchainNames toolchains) {
    Result result = breach.result();
    Function<Double, String> figure =
        value ->
            result.error() == null
                ? Scale.exactly(result.unit(), value)
                : Scale.brief(result.unit(), value);
    return "Over budget: %s:%s on %s (%s %s) is %s, and may be %s."
        .formatted(
            result.benchmark(),
            result.metric(),
            result.configuration().place(),
            toolchains.brief(result.toolchain()),
            result.optimization(),
            figure.apply(result.value()),
            figure.apply(breach.limit()));
  }
}
