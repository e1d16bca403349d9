package dev.swiftmark.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.toolchains.base.Folding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangeTableTest {
  @Test
  void namesStayUnderTheirTitleWhereOneIsTooLongForItsRow() {
    String wide = "w".repeat(90);
    Run base = Runs.of(Runs.count("short", "mallocs", 1), Runs.count(wide, "mallocs", 2));
    Run candidate = Runs.of(Runs.count("short", "mallocs", 2), Runs.count(wide, "mallocs", 1));

    assertThat(table(base, candidate))
        .contains("Verdict and subject", "regressed  short  mallocs  ", "improved  " + wide);
  }

  @Test
  void aRowOfAWideMatrixTakesOneLineForItsSubjectAndOneForItsFigures() {
    assertThat(
            table(matrix(12_000), matrix(24_000)).lines().map(line -> line.replaceAll(" +", " ")))
        .containsSequence(
            "regressed closures/escaping/non-escaping size-deployed each toolchain,"
                + " linux-static-stdlib, Onone",
            " 11.7 KiB 23.4 KiB +11.7 KiB (+100.0%)");
  }

  /** Each target and level has a size of its own, which both toolchains share. */
  private static Run matrix(int smallest) {
    List<Result> results = new ArrayList<>();
    int size = smallest;
    for (String target : List.of("linux-static-stdlib", "embedded-cortex-m4"))
      for (String level : List.of("Onone", "Osize")) {
        for (String toolchain : List.of("debian:trixie", "debian:sid"))
          results.add(size(Configuration.of(toolchain, target, "local", level), size));
        size += 500;
      }
    return Runs.of(results.toArray(Result[]::new));
  }

  private static Result size(Configuration configuration, int bytes) {
    var series =
        new Series(
            "closures/escaping/non-escaping", null, configuration, Metric.named("size-deployed"));
    return Runs.result(series, Unit.BYTES, Figure.exact(bytes), Map.of());
  }

  private static String table(Run base, Run candidate) {
    var judge =
        new Judge(
            base,
            candidate,
            Pairing.ofStored(base, candidate, Set.of(), Renames.NONE),
            Rules.DEFAULT.thresholds(),
            new Judge.Apart(new History()));
    return new ChangeTable(judge.comparisons()).text(Paint.NONE, Folding.WIDTH);
  }
}
