package dev.swiftmark.harness.compare;

import static dev.swiftmark.harness.results.Breakdown.Kind.LEAKS;
import static dev.swiftmark.harness.results.Breakdown.Kind.LINES;
import static dev.swiftmark.harness.results.Breakdown.Kind.MODULES;
import static dev.swiftmark.harness.results.Breakdown.Kind.SYMBOLS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.Status;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangeTest {
  private static Explanation blank(String program, String toolchain, String target) {
    return Explanation.of(program, null, Configuration.of(toolchain, target, "local", "O"));
  }

  private static Explanation of(Breakdown.Kind kind, Row... rows) {
    return blank("p", "6.2", "t").with(new Breakdown(kind, List.of(rows), null));
  }

  private static Row line(int number, String source, double retains) {
    return LINES.row(List.of("p.swift:" + number, source), retains, 0, 0);
  }

  private static Row symbol(String name, double bytes) {
    return SYMBOLS.row(List.of(name), bytes);
  }

  private static List<Row> difference(Explanation base, Explanation candidate) {
    return Change.between(base, candidate).difference().breakdowns().stream()
        .flatMap(each -> each.allRows().stream())
        .toList();
  }

  @Test
  void linesAreMatchedByTheirTextAndTheLargestChangeComesFirst() {
    var base = of(LINES, line(1, "moved()", 9), line(2, "dearer()", 1), line(3, "gone()", 5));
    var candidate = of(LINES, line(7, "moved()", 9), line(8, "new()", 2), line(9, "dearer()", 4));

    assertThat(difference(base, candidate))
        .containsExactly(
            LINES.row(List.of("p.swift:3 (base)", "gone()"), -5, 0, 0),
            line(9, "dearer()", 3),
            line(8, "new()", 2));
  }

  @Test
  void linesOfOneTextAreSummedAndRoundingIsNoChange() {
    var base = of(LINES, line(1, "same()", 0.1), line(2, "same()", 0.2));

    assertThat(difference(base, of(LINES, line(1, "same()", 0.3)))).isEmpty();
  }

  @Test
  void pathsAreMatchedByTheirTextAndTheMetricThatWasAskedForLeads() {
    var base =
        blank("p", "6.2", "t")
            .with(path(1, "moved()", Metric.MALLOCS, 4))
            .with(path(2, "dearer()", Metric.MALLOCS, 1));
    var candidate =
        blank("p", "6.2", "t")
            .with(path(5, "moved()", Metric.MALLOCS, 4))
            .with(path(6, "new()", Metric.RETAINS, 90))
            .with(path(7, "dearer()", Metric.MALLOCS, 3))
            .ledBy(List.of(Metric.MALLOCS));

    assertThat(Change.between(base, candidate).difference().paths())
        .isEqualTo(
            path(7, "dearer()", Metric.MALLOCS, 2).plus(path(6, "new()", Metric.RETAINS, 90)));
  }

  @Test
  void aCountThatRisesFromZeroHasItsLineBesideTheInstructions() {
    var counted =
        blank("p", "6.2", "t")
            .with(path(1, "work()", Metric.INSTRUCTIONS, 9))
            .withTotal(Metric.INSTRUCTIONS, 9);
    var base = counted.withTotal(Metric.MALLOCS, 0);
    var candidate = counted.with(path(1, "work()", Metric.MALLOCS, 2)).withTotal(Metric.MALLOCS, 2);

    assertThat(difference(base.withLinesOfItsPaths(), candidate.withLinesOfItsPaths()))
        .extracting(Row::figures)
        .containsExactly(new Figures(Map.of(Metric.MALLOCS, 2.0, Metric.INSTRUCTIONS, 0.0)));
  }

  private static CallPaths path(int line, String source, Metric metric, double amount) {
    var frame = new CallPaths.Frame("main", "p.swift", line, source);
    return new CallPaths(
        List.of(new CallPaths.CallPath(List.of(frame), Figures.of(metric, amount))));
  }

  @Test
  void leaksOfOneLineAreToldApartByType() {
    var base = of(LEAKS, LEAKS.row(List.of("Cat", "p.swift:1", "make()"), 3));
    var candidate = of(LEAKS, LEAKS.row(List.of("Dog", "p.swift:1", "make()"), 3));

    assertThat(difference(base, candidate))
        .containsExactly(
            LEAKS.row(List.of("Dog", "p.swift:1", "make()"), 3),
            LEAKS.row(List.of("Cat", "p.swift:1 (base)", "make()"), -3));
  }

  @Test
  void theRemainderIsRankedAmongTheSymbolsAndModulesHaveATable() {
    var base =
        of(MODULES, symbol("main", 1))
            .with(new Breakdown(SYMBOLS, List.of(symbol("a", 8)), symbol("(none)", 100)));
    var candidate =
        of(MODULES, symbol("main", 2))
            .with(new Breakdown(SYMBOLS, List.of(symbol("b", 8)), symbol("(none)", 150)));

    assertThat(difference(base, candidate))
        .containsExactly(symbol("main", 1), symbol("(none)", 50), symbol("a", -8), symbol("b", 8));
  }

  @Test
  void aLineThatNowOnlyCallsIsNotMarkedAsTheBases() {
    var candidate = of(LINES).with(path(8, "call()", Metric.MALLOCS, 1));

    assertThat(difference(of(LINES, line(7, "call()", 5)), candidate))
        .containsExactly(line(8, "call()", -5));
  }

  @Test
  void paddingDoesNotHideGrowth() {
    var base = of(SYMBOLS, symbol("f", 8), symbol(Breakdown.PADDING, 100));
    var candidate = of(SYMBOLS, symbol("f", 48), symbol(Breakdown.PADDING, 60));

    assertThat(difference(base, candidate)).containsExactly(symbol("f", 40));
  }

  @Test
  void whatOneSideCouldNotExplainIsAGapAndNoChange() {
    var gap = new Explanation.Gap(Status.FAILED, "It crashed.");
    var base = blank("p", "6.2", "t").with(gap);

    assertThat(Change.between(base, of(LINES, line(1, "a()", 1))).difference()).isEqualTo(base);
    assertThat(Change.between(base, base).difference().gaps()).containsExactly(gap);
  }

  @Test
  void sidesArePairedAsTheirResultsAre() {
    Breakdown small = new Breakdown(SYMBOLS, List.of(symbol("f", 1)), null);
    Breakdown large = new Breakdown(SYMBOLS, List.of(symbol("f", 5)), null);
    // The second renaming does not hold, since both sides still have the old name.
    Renames renames = new Renames(Map.of("old", "new", "kept", "other"), List.of());

    List<Change> changes =
        Change.among(
            List.of(
                blank("old", "6.1", "t").with(small),
                blank("old", "6.1", "u").with(large),
                blank("kept", "6.1", "t").with(small)),
            List.of(
                blank("new", "6.2", "t").with(large),
                blank("new", "6.2", "u").with(large),
                blank("kept", "6.2", "t").with(large),
                blank("other", "6.2", "t").with(large)),
            (base, candidate) ->
                new Pairing(Set.of(Dimension.TOOLCHAIN), renames, base, candidate));

    Breakdown grown = new Breakdown(SYMBOLS, List.of(symbol("f", 4)), null);
    assertThat(changes)
        .extracting(Change::difference)
        .containsExactly(
            blank("new", "6.2", "t").with(grown), blank("kept", "6.2", "t").with(grown));
  }

  @Test
  void itsJsonHasAFlatListForEachKindEvenIfThatIsEmpty() {
    Change change = Change.between(of(SYMBOLS, symbol("f", 8)), of(LINES, line(1, "a()", 2)));

    assertThat(Json.write(change, 0))
        .isEqualToIgnoringWhitespace(
            """
            {"benchmark": "p", "target": "t", "work": [],
             "lines": [{"location": "p.swift:1", "source": "a()",
                        "retains": 2.0, "releases": 0.0, "allocations": 0.0}],
             "leaks": [], "doubted": [], "alive": [], "modules": [], "symbols": [{"name": "f", "bytes": -8}],
             "functions": [], "paths": [], "gaps": []}
            """);
  }
}
