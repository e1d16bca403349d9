package dev.swiftmark.harness.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Comparison;
import dev.swiftmark.harness.compare.Outcome;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.compare.Verdict;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
  @TempDir Path folder;
  private int nights;

  private Map<String, Outcome> night(Result... results) throws IOException {
    Run made = Runs.of(results);
    Instant time = Instant.EPOCH.plus(Duration.ofDays(nights++));
    Run run =
        new Run(
            1,
            Run.newId(time),
            time.toString(),
            true,
            null,
            made.machines(),
            made.toolchains(),
            made.source(),
            made.results(),
            List.of());
    RunFiles files = new RunFiles(folder);
    files.store(run);
    return new Gate(
            files, List.of(), new Thresholds(List.of()), new Budgets(List.of()), Console.silent())
        .judge(run);
  }

  private static Result noisy(String metric, double level) {
    return Runs.result(
        "a",
        "t",
        metric,
        "count",
        level,
        List.of(
            List.of(level - 1),
            List.of(level),
            List.of(level),
            List.of(level),
            List.of(level + 1)));
  }

  @Test
  void aBenchmarkThatWasAddedLaterCannotClimbUnseen() throws IOException {
    Result old = Runs.count("a", "size", 100);
    night(old);
    night(old);
    night(old, Runs.count("b", "size", 1000));
    assertThat(night(old, Runs.count("b", "size", 1009)).values())
        .hasSize(2)
        .allMatch(Outcome::passed);

    assertThat(night(old, Runs.count("b", "size", 1018)).values())
        .filteredOn(Outcome::failsTheGate)
        .flatExtracting(Outcome::comparisons)
        .extracting(Comparison::base)
        .containsExactly(1000.0);
  }

  @ParameterizedTest
  @CsvSource({"wall, 1300, true", "wall, 2000, false", "allocations, 1300, false"})
  void onlyASomewhatSlowerTimingIsPutDownToTheMachine(String metric, double level, boolean passes)
      throws IOException {
    night(noisy(metric, 1000));
    Outcome outcome = night(noisy(metric, level)).get("Against the previous run");

    assertThat(outcome.comparisons())
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.REGRESSED);
    assertThat(outcome.passed()).isEqualTo(passes);
  }
}
