package dev.swiftmark.harness.measure;

import static dev.swiftmark.harness.results.Breakdown.Kind.LEAKS;
import static dev.swiftmark.harness.results.Breakdown.Kind.LINES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AttributionTest {
  private static final Sources SOURCES =
      new Sources(
          Map.of(
              "a.swift", Content.of("  first()\nsecond()\n"),
              "main.swift", Content.of("third()\n")));
  private static final long FIRST = 1;
  private static final long SECOND = 2;
  private static final long THIRD = (1 << 20) + 1;
  private static final String NO_LINE =
      "(no line of yours: the runtime, or another thread's start)";

  /** Begins a report of all sites. */
  private static final Report SITES = new Report("sites", List.of(), "");

  private static Report site(long place, long retains, long releases, long allocations) {
    return new Report("site", List.of(place, allocations, retains, releases), "");
  }

  private static Report unreached(long place, String type, long count) {
    return new Report("unreached", List.of(place, count), type);
  }

  private static Report counts(
      long operations, long retains, long releases, long allocations, long leaks) {
    return new Report(
        "counts", List.of(operations, allocations, retains, releases, 0L, 0L, 0L, leaks), "");
  }

  private static Attribution of(Report... reports) {
    return new Attribution(
        SOURCES, new Execution(List.of(), 0, 0, 0, 0, true, List.of(reports), Optional.empty()));
  }

  @Test
  void theDearestLineComesFirstAndALineThatDidNothingIsLeftOut() {
    Report totals = counts(0, 11, 22, 33, 0);

    Breakdown lines =
        of(SITES, site(FIRST, 1, 2, 3), site(SECOND, 0, 0, 0), site(THIRD, 10, 20, 30), totals)
            .lines(new Counts(totals));

    assertThat(lines.allRows())
        .containsExactly(
            LINES.row(List.of("main.swift:1", "third()"), 10, 20, 30),
            LINES.row(List.of("a.swift:1", "first()"), 1, 2, 3));
  }

  @Test
  void aLastRowMakesUpTheTotalsOfTheCountedRunEvenIfItIsNegative() {
    Breakdown lines =
        of(SITES, site(0, 7, 0, 0), site(FIRST, 1, 2, 3), counts(0, 8, 2, 3, 0))
            .lines(new Counts(counts(0, 100, 1, 3, 0)));

    assertThat(lines.rows()).hasSize(1);
    assertThat(lines.remainder()).isEqualTo(LINES.row(List.of(NO_LINE, ""), 99, -1, 0));
  }

  @Test
  void aBlockIsChargedPerOperationWithWhatHappenedBetweenItsTwoReports() {
    Report totals = counts(10, 5, 0, 20, 10);
    Attribution block =
        of(
            SITES,
            site(FIRST, 0, 0, 100),
            site(SECOND, 1, 0, 2),
            unreached(FIRST, "Dog", 100),
            SITES,
            site(FIRST, 0, 0, 100),
            site(SECOND, 6, 0, 22),
            unreached(FIRST, "Dog", 100),
            unreached(SECOND, "Dog", 10),
            totals);

    assertThat(block.lines(new Counts(totals)).allRows())
        .containsExactly(LINES.row(List.of("a.swift:2", "second()"), 0.5, 0, 2));
    assertThat(block.leaks(new Counts(totals), block.types()).allRows())
        .containsExactly(LEAKS.row(List.of("Dog", "a.swift:2", "second()"), 1));
  }

  @Test
  void leaksAreNamedByTypeAndLineAndAddUp() {
    Report totals = counts(0, 0, 0, 0, 10);
    Attribution program = of(SITES, unreached(FIRST, "", 2), unreached(THIRD, "$sDog", 5), totals);
    List<String> names =
        program.types().stream()
            .map(type -> type.replace("$s", "type metadata for main."))
            .toList();

    assertThat(program.leaks(new Counts(totals), names).allRows())
        .containsExactly(
            LEAKS.row(List.of("main.Dog", "main.swift:1", "third()"), 5),
            LEAKS.row(List.of("(closure context, box or task)", "a.swift:1", "first()"), 2),
            LEAKS.row(List.of("(unknown)", NO_LINE, ""), 3));
  }
}
