package dev.swiftmark.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.toolchains.base.Folding;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChangeTableTest {
  @Test
  void namesStayUnderTheirTitleWhereOneIsTooLongForItsRow() {
    String wide = "w".repeat(90);
    Run base = Runs.of(Runs.count("short", "mallocs", 1), Runs.count(wide, "mallocs", 2));
    Run candidate = Runs.of(Runs.count("short", "mallocs", 2), Runs.count(wide, "mallocs", 1));
    var judge =
        new Judge(
            base,
            candidate,
            Pairing.ofStored(base, candidate, Set.of(), Renames.NONE),
            Rules.DEFAULT.thresholds(),
            new Judge.Apart(new History()));

    assertThat(new ChangeTable(judge.comparisons()).text(Paint.NONE, Folding.WIDTH))
        .contains("Verdict    Benchmark and metric", "regressed  short  ", "improved   " + wide);
  }
}
