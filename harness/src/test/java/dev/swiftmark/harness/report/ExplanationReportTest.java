package dev.swiftmark.harness.report;

import static dev.swiftmark.harness.results.Breakdown.Kind.DOUBTED;
import static dev.swiftmark.harness.results.Breakdown.Kind.LEAKS;
import static dev.swiftmark.harness.results.Breakdown.Kind.LINES;
import static dev.swiftmark.harness.results.Breakdown.Kind.MODULES;
import static dev.swiftmark.harness.results.Breakdown.Kind.SYMBOLS;
import static dev.swiftmark.harness.series.Metric.MALLOCS;
import static dev.swiftmark.harness.series.Metric.RETAINS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExplanationReportTest {
  private static final Explanation BLANK =
      Explanation.of("p", null, Configuration.of("6.2", "t", "local", "O"));
  private static final Frame MAIN = new Frame("main", "a.swift", 1, "make()");
  private static final Frame MAKE = new Frame("make(a;b)", "a.swift", 9, "Dog()");

  private static CallPath path(double retains, double mallocs, Frame... frames) {
    return new CallPath(List.of(frames), new Figures(Map.of(RETAINS, retains, MALLOCS, mallocs)));
  }

  private static Explanation of(CallPath... found) {
    CallPaths paths = new CallPaths(List.of(found));
    return BLANK
        .with(paths)
        .with(paths.byLine(LINES.usualMetrics()))
        .with(new Breakdown(LEAKS, List.of(), null));
  }

  private static String text(Explanation explanation, Metric... asked) {
    return ExplanationReport.render(List.of(explanation.ledBy(List.of(asked))));
  }

  @Test
  void onlyWhatWasAskedForIsShownAndItsDearestLineComesFirst() {
    Frame other = new Frame("main", "a.swift", 2, "keep()");

    assertThat(text(of(path(90, 1, MAIN), path(0, 5, MAIN, MAKE), path(7, 0, other)), MALLOCS))
        .endsWith(
            """
            O

            Mallocs  Line
                  5  a.swift:9  Dog()
                  1  a.swift:1  make()
                  6  total

            Mallocs  Call path
                  5  a.swift:9  make(a;b)
                       from a.swift:1  main
                  1  a.swift:1  main
                  6  total
            """);
  }

  @Test
  void aLongPathTakesNoRoomFromTheSource() {
    String file = "folder/".repeat(10) + "a.swift";

    assertThat(text(of(path(1, 0, new Frame("main", file, 1, "make(everything: true)")))))
        .contains(file + ":1  make(everything: true)");
  }

  @Test
  void aCountOfZeroIsSaidAndADoubtIsNeverCalledNoLeak() {
    var doubt =
        new Breakdown(DOUBTED, List.of(DOUBTED.row(List.of("Dog", "a:1", ""), 1, 16)), null);

    assertThat(text(of(path(1, 0, MAIN)), MALLOCS)).endsWith("\n\nmallocs is 0.\n");
    assertThat(text(of(), Metric.LEAKS)).endsWith("\n\nNothing leaks.\n");
    assertThat(text(of().with(doubt), Metric.LEAKS)).contains("In doubt").doesNotContain("Nothing");
  }

  @Test
  void aFailureIsToldOnce() {
    Explanation failed = BLANK.with(new Explanation.Gap(Status.FAILED, "error: no such module"));
    List<Change> changes =
        List.of(new Change(failed, CallPaths.NONE), new Change(failed, CallPaths.NONE));

    assertThat(ExplanationReport.render(List.of(failed, failed)))
        .containsOnlyOnce("no such module");
    assertThat(ExplanationReport.render(changes, List.of())).hasSize(1);
    assertThat(ExplanationReport.render(changes, List.of("failed: error: no such module")))
        .isEmpty();
  }

  @Test
  void aFoldedStackIsOneLineWhateverItsNamesHold() {
    Explanation explanation = of(path(1, 0.5, MAIN, MAKE), path(1, 0, MAIN), path(0, 2));

    assertThat(FoldedStacks.render(List.of(explanation), MALLOCS).lines())
        .containsExactly(
            "p;main (a.swift:1);make(a,b) (a.swift:9) 0.5", "p;" + CallPaths.NO_LINE + " 2");
  }

  @Test
  void aFoldedSizeGoesByModuleAndAddsUp() {
    var symbols = List.of(SYMBOLS.row(List.of("f", "Kit"), 9), SYMBOLS.row(List.of("g", "Kit"), 1));
    Explanation size =
        BLANK
            .with(new Breakdown(MODULES, List.of(MODULES.row(List.of("Kit"), 10)), null))
            .with(new Breakdown(SYMBOLS, symbols, null).abridged(1));

    assertThat(FoldedStacks.render(List.of(size), Metric.SIZE).lines())
        .containsExactly("p;Kit;f 9", "p;Kit 1");
  }

  @Test
  void aTimeProfileCallsItsSharesSoAndHasNoRowOfNothing() {
    Frame seldom = new Frame("seldom()", "a.swift", 2, "once()");
    CallPaths paths =
        new CallPaths(
            List.of(
                new CallPath(List.of(MAIN), new Figures(Map.of(Metric.TIME, 9999.0))),
                new CallPath(List.of(seldom), new Figures(Map.of(Metric.TIME, 1.0)))));
    var all = new Breakdown.Row(Map.of(Breakdown.Label.NAME, "your code"), paths.total());
    Explanation profile =
        BLANK
            .with(paths)
            .with(paths.byLine(List.of(Metric.TIME)))
            .with(new Breakdown(Breakdown.Kind.WORK, List.of(all), null))
            .with(new Explanation.Samples(10_000, 10_000, 4))
            .withTotal(Metric.TIME, 10_000);

    assertThat(text(profile, Metric.TIME))
        .contains(
            """
             Share  Line
            100.0%  a.swift:1  make()
             <0.1%  (the rest; --format json has more)
            100.0%  total
            """)
        .doesNotContain(" 0.0%", "seldom");
  }
}
