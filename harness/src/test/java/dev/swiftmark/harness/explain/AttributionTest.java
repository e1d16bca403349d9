package dev.swiftmark.harness.explain;

import static dev.swiftmark.harness.results.Breakdown.Kind.ALIVE;
import static dev.swiftmark.harness.results.Breakdown.Kind.DOUBTED;
import static dev.swiftmark.harness.results.Breakdown.Kind.LEAKS;
import static dev.swiftmark.harness.results.Breakdown.Kind.LINES;
import static dev.swiftmark.harness.results.CallPaths.NO_LINE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.measure.Counts;
import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.run.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AttributionTest {
  private static final Program PROGRAM =
      Program.of(
          new Sources(
              Map.of(
                  "a.swift", Content.of("  first()\nsecond()\n"),
                  "main.swift", Content.of("third()\n"))));

  private static final List<String> NAMES =
      List.of("main", "f()", "a.swift", "main.swift", "$eDog", "@__swiftmacro_of_a_dependency");
  private static final int MAIN = 1;
  private static final int F = 2;
  private static final int A_SWIFT = 3;
  private static final int MAIN_SWIFT = 4;
  private static final int DOG = 5;
  private static final int EXPANSION = 6;

  private static final int REACHABLE = 0;
  private static final int IN_DOUBT = 1;
  private static final int LEAKED = 2;

  private static Report record(String kind, long... numbers) {
    return new Report(kind, LongStream.of(numbers).boxed().toList(), "");
  }

  /** The paths are numbered from 1. */
  private static Report path(
      int caller, int function, int file, int line, long retains, long mallocs, long peak) {
    return record("paths", caller, function, file, line, 0, retains, 0, 0, mallocs, 0, peak);
  }

  private static Report survivors(int path, int type, int fate, long blocks, long bytes) {
    return record("survivors", path, type, fate, blocks, bytes);
  }

  private static Explanation of(long operations, Map<Metric, Double> totals, Report... tables) {
    List<Report> reports = new ArrayList<>(List.of(tables));
    for (int i = 0; i < NAMES.size(); i++)
      reports.add(new Report("name", List.of(i + 1L), NAMES.get(i)));
    reports.add(record("traced"));
    return new Attribution(
            PROGRAM,
            Trace.of(reports),
            operations,
            name -> name.replace("$e", "type metadata for main."))
        .addTo(
            Explanation.of("p", null, Configuration.of("6.2", "t", "local", "O")),
            new Figures(totals).only(Counts.METRICS))
        .ledBy(List.of());
  }

  private static List<Breakdown.Row> rows(Explanation explanation, Breakdown.Kind kind) {
    return explanation.breakdown(kind).orElseThrow().allRows();
  }

  private static Breakdown.Row line(
      String location, String source, double retains, double mallocs, double peak) {
    return LINES.row(List.of(location, source), retains, 0, 0, mallocs, 0, 0, peak);
  }

  @Test
  void theDearestLineComesFirstAndALineThatOnlyCallsIsInThePathsAlone() {
    Explanation program =
        of(
            0,
            Map.of(Metric.RETAINS, 11.0, Metric.MALLOCS, 22.0),
            path(0, MAIN, MAIN_SWIFT, 1, 0, 0, 0),
            path(1, F, A_SWIFT, 1, 1, 2, 0),
            path(1, F, A_SWIFT, 2, 10, 20, 0));

    assertThat(rows(program, LINES))
        .containsExactly(
            line("a.swift:2", "second()", 10, 20, 0), line("a.swift:1", "first()", 1, 2, 0));
    assertThat(program.paths().paths().get(0).frames())
        .containsExactly(
            new Frame("main", "main.swift", 1, "third()"),
            new Frame("f()", "a.swift", 2, "second()"));
  }

  @Test
  void aLastRowMakesUpTheTotalsOfTheCountedRunEvenIfItIsNegative() {
    Explanation program =
        of(0, Map.of(Metric.RETAINS, 100.0, Metric.MALLOCS, 1.0), path(0, F, A_SWIFT, 1, 1, 2, 0));

    assertThat(rows(program, LINES))
        .containsExactly(line("a.swift:1", "first()", 1, 2, 0), line(NO_LINE, "", 99, -1, 0));
  }

  @Test
  void aBlockIsChargedPerOperationButItsPeakIsNotDivided() {
    Explanation block =
        of(
            10,
            Map.of(
                Metric.RETAINS, 0.5,
                Metric.MALLOCS, 2.0,
                Metric.PEAK_HEAP, 64.0,
                Metric.LEAKS, 1.0,
                Metric.LEAKED_BYTES, 16.0),
            path(0, F, A_SWIFT, 2, 5, 20, 64),
            survivors(1, DOG, LEAKED, 10, 160));

    assertThat(rows(block, LINES)).containsExactly(line("a.swift:2", "second()", 0.5, 2, 64));
    assertThat(rows(block, LEAKS))
        .containsExactly(LEAKS.row(List.of("main.Dog", "a.swift:2", "second()"), 1, 16));
  }

  @Test
  void whatIsLeftIsNamedByTypeAndLineAndTheLeaksAddUp() {
    Explanation program =
        of(
            0,
            Map.of(Metric.LEAKS, 8.0, Metric.LEAKED_BYTES, 4176.0),
            path(0, F, A_SWIFT, 1, 0, 0, 0),
            survivors(1, DOG, LEAKED, 5, 80),
            survivors(1, 0, LEAKED, 1, 4096),
            survivors(1, DOG, IN_DOUBT, 1, 16),
            survivors(1, DOG, REACHABLE, 2, 32));
    List<String> dogs = List.of("main.Dog", "a.swift:1", "first()");
    List<String> raw = List.of("(raw memory)", "a.swift:1", "first()");

    assertThat(rows(program, LEAKS))
        .containsExactly(
            LEAKS.row(dogs, 5, 80),
            LEAKS.row(raw, 0, 4096),
            LEAKS.row(List.of("(unknown)", NO_LINE, ""), 3, 0));
    assertThat(rows(program, DOUBTED)).containsExactly(DOUBTED.row(dogs, 1, 16));
    assertThat(rows(program, ALIVE))
        .containsExactly(ALIVE.row(raw, 0, 4096), ALIVE.row(dogs, 8, 128));
  }

  @Test
  void anExpansionThatIsNotTheUsersIsChargedToItsCaller() {
    Explanation program =
        of(
            0,
            Map.of(Metric.MALLOCS, 3.0),
            path(0, MAIN, MAIN_SWIFT, 1, 0, 1, 0),
            path(1, F, EXPANSION, 9, 0, 2, 0));

    assertThat(rows(program, LINES)).containsExactly(line("main.swift:1", "third()", 0, 3, 0));
  }

  @Test
  void aTraceThatIsCutShortOrGarbledIsRefused() {
    assertThatThrownBy(() -> Trace.of(List.of(path(0, F, A_SWIFT, 1, 0, 0, 0))))
        .hasMessageContaining("cut short");
    for (Report garbled :
        List.of(record("paths", 0, 1), path(1, F, A_SWIFT, 1, 0, 0, 0), survivors(0, 0, 3, 1, 1)))
      assertThatThrownBy(() -> of(0, Map.of(), garbled)).hasMessageContaining("garbled");
  }
}
