package dev.swiftmark.harness.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.settings.SettingsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetCheckTest {
  private static final Result SORT = allocations("sort/quick");
  private static final Result PARSE = allocations("parse");

  @TempDir Path folder;

  /** The files lie outside the current project, so each has its own name. */
  private String file(String name) throws IOException {
    return Files.writeString(folder.resolve(name), "").toString();
  }

  private static Result allocations(String benchmark) {
    return Runs.result(benchmark, "linux-dynamic", "allocations", "count", 5, List.of());
  }

  private Settings budget(String benchmark, String target, String metric) throws IOException {
    return SettingsText.read(
        """
        benchmarks = ["%s", "%s"]
        target = "linux-dynamic"
        metric = "allocations"
        [[budgets]]
        benchmark = "%s"
        target = "%s"
        %s = 10
        """
            .formatted(file("sort.swift"), file("parse.swift"), benchmark, target, metric));
  }

  private static void assertOnlyNoted(BudgetCheck check) {
    assertThat(check.faults()).isEmpty();
    assertThat(check.notes()).singleElement().asString().startsWith("Not checked:");
  }

  @Test
  void aBudgetThatAFigureFallsUnderIsNotMentioned() throws IOException {
    assertThat(BudgetCheck.of(budget("sort", "*", "allocations"), List.of(SORT, PARSE), true))
        .isEqualTo(new BudgetCheck(List.of(), List.of()));
  }

  @ParameterizedTest
  @CsvSource({"srot", "sort/qiuck", "sort.swift", "*/qiuck"})
  void aMisspeltBenchmarkIsAFault(String name) throws IOException {
    var check = BudgetCheck.of(budget(name, "*", "allocations"), List.of(SORT, PARSE), true);

    assertThat(check.faults()).singleElement().asString().contains("'" + name + "'", "Correct it");
    assertThat(check.notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "sort, *, allocations",
    "sort/quick, *, allocations",
    "*/quick, *, allocations",
    "parse, wasm, allocations",
    "parse, *, retains"
  })
  void aBenchmarkTargetOrMetricThatTheCommandLeftOutIsANote(
      String benchmark, String target, String metric) throws IOException {
    Settings settings = budget(benchmark, target, metric).typed("benchmarks", file("parse.swift"));

    assertOnlyNoted(BudgetCheck.of(settings, List.of(PARSE), true));
  }

  @Test
  void aNameThatNoBenchmarkLeftOutCouldHaveIsStillAFault() throws IOException {
    Settings settings =
        budget("prase", "*", "allocations").typed("benchmarks", file("parse.swift"));

    assertThat(BudgetCheck.of(settings, List.of(PARSE), true).faults()).hasSize(1);
  }

  @Test
  void aFilterAShardOrAFailingProgramCanHideTheBenchmark() throws IOException {
    Settings settings = budget("sort/quick", "*", "allocations");

    assertOnlyNoted(BudgetCheck.of(settings, List.of(PARSE), false));
    assertOnlyNoted(
        BudgetCheck.of(settings, List.of(PARSE, Runs.failed("sort", "allocations")), true));
    assertOnlyNoted(BudgetCheck.of(settings.typed("filter", "parse"), List.of(PARSE), true));
  }
}
