package dev.swiftmark.harness.results;

import static dev.swiftmark.harness.results.Breakdown.Kind.LEAKS;
import static dev.swiftmark.harness.results.Breakdown.Kind.LINES;
import static dev.swiftmark.harness.results.Breakdown.Kind.MODULES;
import static dev.swiftmark.harness.results.Breakdown.Kind.SYMBOLS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.Status;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ExplanationTest {
  private static final Configuration CONFIGURATION =
      new Configuration("6.2", "wasm", "node", "O", "O+Onone", List.of("-g"), List.of("10"));

  private static Row named(String name, double bytes) {
    return SYMBOLS.row(List.of(name), bytes);
  }

  private static Explanation readBack(String json) {
    return JsonMapper.shared().readValue(json, Explanation.class);
  }

  private static Explanation whole() {
    return Explanation.of("group/p", "sort/10", CONFIGURATION)
        .withTotal(Metric.SIZE, 30)
        .withTotal(Metric.ARC_NOOPS, 1.0 / 3)
        .with(new Breakdown(SYMBOLS, List.of(named("$s4main", 10)), named("(none)", 20)))
        .with(new Breakdown(MODULES, List.of(), null))
        .with(new Breakdown(LEAKS, List.of(LEAKS.row(List.of("Dog", "ä.swift:1", ""), -1)), null))
        .with(
            new Breakdown(
                LINES,
                List.of(LINES.row(List.of("a.swift:2", "f(\"x\")"), 0.1, 2, 3)),
                LINES.row(List.of("(none)", ""), 0, 0, 1)))
        .with(
            new CallPaths(
                List.of(
                    new CallPaths.CallPath(
                        List.of(new CallPaths.Frame("f(_:)", "a.swift", 2, "g()")),
                        Figures.of(Metric.MALLOCS, 0.5)))))
        .ledBy(List.of(Metric.MALLOCS))
        .with(new Explanation.Gap(Status.TIMEOUT, "It was still running."));
  }

  @Test
  void itIsTheSameAfterItWasStoredAndReadBack() {
    for (Explanation each : List.of(whole(), Explanation.of("p", null, CONFIGURATION)))
      assertThat(readBack(Json.write(each, 2))).isEqualTo(each);
  }

  @Test
  void aStoredRowThatLacksAFigureIsRefused() {
    String json = Json.write(whole(), 0).replace("\"retains\":0.1,", "");

    assertThatThrownBy(() -> readBack(json)).hasMessageContaining("a row of lines lacks");
  }

  @Test
  void anAbridgedBreakdownStillAddsUpAndEndsWithItsRemainder() {
    var symbols =
        new Breakdown(
            SYMBOLS, List.of(named("a", 9), named("b", 4), named("c", 2)), named("(none)", 50));

    assertThat(symbols.abridged(1).allRows())
        .containsExactly(named("a", 9), named("(2 smaller symbols)", 6), named("(none)", 50));
    assertThat(symbols.abridged(3)).isEqualTo(symbols);
  }
}
