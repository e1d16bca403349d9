package dev.swiftmark.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.toolchains.base.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A figure that may be too low is never taken for the whole truth. */
class LeaksInDoubtTest {
  private static final Run RUN = Runs.of(Runs.leaks("a", 2, 3));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"1, FAIL", "2, UNDECIDED", "4, UNDECIDED", "5, PASS"})
  void aBudgetIsDecidedOnlyOutsideTheRange(String limit, Outcome outcome) {
    var budgets = new Budgets(List.of(Budgets.Budget.parse(Scope.EVERYTHING, Metric.LEAKS, limit)));
    var rules = new Rules(Rules.DEFAULT.thresholds(), budgets, Renames.NONE);

    Night night =
        new NightGate(new RunFiles(folder), List.of(), rules, Console.silent())
            .judge(RUN, List.of(), List.of(), List.of());
    var judge =
        new Judge(
            RUN,
            RUN,
            Pairing.ofStored(RUN, RUN, Set.of(), Renames.NONE),
            rules.thresholds(),
            new Judge.Apart(new History()));
    var judgement =
        new Judgement(
            "x",
            "y",
            false,
            judge.comparisons(),
            budgets.breaches(RUN.results()),
            budgets.inDoubt(RUN.results()),
            List.of(),
            false,
            null,
            List.of(),
            List.of());

    assertThat(List.of(night.outcome(), judgement.outcome())).containsOnly(outcome);
    if (outcome != Outcome.UNDECIDED) return;
    String range = "is from 2 to 5, and may be " + limit;
    assertThat(night.notes()).singleElement().asString().contains(range);
    assertThat(ComparisonReport.of(judgement).text()).startsWith("UNDECIDED").contains(range);
  }

  @Test
  void noReportCallsItExact() {
    for (Format format : List.of(Format.TEXT, Format.MARKDOWN))
      assertThat(format.render(RUN)).contains("may be as much as 5").doesNotContain("exact");
  }
}
