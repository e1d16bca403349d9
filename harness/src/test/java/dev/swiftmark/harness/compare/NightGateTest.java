package dev.swiftmark.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class NightGateTest {
  private static final String BY_HAND = "by hand";

  @TempDir Path folder;
  private final List<Run> pinned = new ArrayList<>();
  private Rules rules = Rules.DEFAULT;
  private int days;

  private Run stored(Map<String, String> hashes, Result... results) throws IOException {
    Run run =
        Run.of(
            Instant.EPOCH.plus(Duration.ofDays(days++)),
            List.of(Runs.MACHINE),
            List.of(),
            Run.Source.of(null, null, hashes),
            List.of(results));
    run = run.by(hashes.containsKey(BY_HAND) ? Run.Origin.RUN : Run.Origin.NIGHTLY);
    new RunFiles(folder).store(run);
    return run;
  }

  private Night judged(Run run) throws IOException {
    var gate = new NightGate(new RunFiles(folder), pinned, rules, Console.silent());
    return gate.judge(run, gate.trials(run), List.of(), List.of());
  }

  private Night night(Result... results) throws IOException {
    return judged(stored(Map.of(), results));
  }

  private static Result allocations(String benchmark, String target, double count) {
    return Runs.result(benchmark, target, "allocations", "count", count, List.of());
  }

  private static List<Comparison> failing(Night night) {
    return night.checks().stream()
        .flatMap(check -> check.comparisons().stream())
        .filter(Comparison::gates)
        .toList();
  }

  @Test
  void aBenchmarkThatWasAddedLaterCannotClimbUnseen() throws IOException {
    Result old = Runs.count("a", "size", 100);
    night(old);
    night(old);
    night(old, Runs.count("b", "size", 1000));

    assertThat(night(old, Runs.count("b", "size", 1009)).outcome()).isEqualTo(Outcome.PASS);
    assertThat(failing(night(old, Runs.count("b", "size", 1018))))
        .extracting(Comparison::base)
        .containsExactly(1000.0);
  }

  @Test
  void aWiderMatrixHidesNoRegressionTonightOrTomorrow() throws IOException {
    night(allocations("a", "t1", 10));
    Result[] wider =
        Stream.of("t1", "t2", "t3", "t4", "t5")
            .map(target -> allocations("a", target, 1000))
            .toArray(Result[]::new);

    assertThat(failing(night(wider))).extracting(Comparison::target).containsExactly("t1");
    assertThat(failing(night(wider))).extracting(Comparison::target).containsExactly("t1");
  }

  @Test
  void aSeriesThatTheLastNightLacksMeetsTheLastThatHasIt() throws IOException {
    Result other = allocations("other", "t", 1);
    night(other, allocations("a", "t", 100));
    night(other, allocations("a", "t", 10));
    night(other, Runs.failed("a", "allocations"));

    Night back = night(other, allocations("a", "t", 50));

    assertThat(failing(back)).extracting(Comparison::base).containsExactly(10.0);
  }

  @Test
  void aNightThatSharesNothingWithTheLastFailsUnlessItsNewNamesAreAccepted() throws IOException {
    night(allocations("old/a", "t", 1));
    Run renamed = stored(Map.of(), allocations("new/a", "t", 1));

    assertThat(judged(renamed).outcome()).isEqualTo(Outcome.FAIL);
    rules =
        new Rules(
            rules.thresholds(), rules.budgets(), new Renames(Map.of("old", "new"), List.of()));
    assertThat(judged(renamed).outcome()).isEqualTo(Outcome.PASS);
    assertThat(failing(night(allocations("new/a", "t", 2)))).hasSize(2);
  }

  @Test
  void aDeviceThatTheFirstNightLackedLeavesNoLaterOneUndecided() throws IOException {
    Result other = allocations("other", "t", 1);
    Result blocked =
        Result.of(
            Runs.series("a", "t", "allocations"),
            Unit.COUNT,
            NotMeasured.blocked("No device."),
            "m");
    night(other, blocked);

    assertThat(night(other, blocked).outcome()).isEqualTo(Outcome.UNDECIDED);
    assertThat(night(other, allocations("a", "t", 1)).outcome()).isEqualTo(Outcome.PASS);
  }

  @Test
  void aNightWhosePredecessorCannotBeReadIsUndecided() throws IOException {
    Run first = stored(Map.of(), allocations("a", "t", 1));
    Files.writeString(new RunFiles(folder).pathOf(first), "{\"schema\": 99}");

    Night second = night(allocations("a", "t", 5000));

    assertThat(second.outcome()).isEqualTo(Outcome.UNDECIDED);
    assertThat(second.notes())
        .singleElement()
        .asString()
        .contains(first.id(), "Upgrade")
        .doesNotContain(folder.toString());
  }

  @Test
  void aRunMadeByHandIsNoNight() throws IOException {
    night(allocations("a", "t", 1));
    stored(Map.of(BY_HAND, ""), allocations("a", "t", 2));

    assertThat(night(allocations("a", "t", 2)).outcome()).isEqualTo(Outcome.FAIL);
  }

  @Test
  void aBaselineOfAnotherLaneAndAFailingCellAreFaults() throws IOException {
    pinned.add(Runs.of(new Machine("m", "cpu", 2, "os", "elsewhere"), Map.of()));

    Night night = night(allocations("a", "t", 1), Runs.failed("b", "size"));

    assertThat(night.outcome()).isEqualTo(Outcome.FAIL);
    assertThat(night.faults()).hasSize(2);
  }

  @Test
  void theHistoryOfARunWhoseNamesWereNoPathsGoesOn() throws IOException {
    Run old =
        stored(
            Map.of("b", "1", "project/c", "2"),
            allocations("b/text", "t", 1),
            allocations("project/c", "t", 1));
    new RunFiles(folder).store(Runs.edited(old, "\"namedByPath\":true,", ""));

    Night night =
        judged(
            stored(
                Map.of("Benchmarks/b", "3", "c", "2"),
                allocations("Benchmarks/b/text", "t", 2),
                allocations("c", "t", 1)));

    assertThat(night.checks().get(0).comparisons())
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.REGRESSED, Verdict.UNCHANGED);
  }

  @Test
  void theOutcomeIsStoredWithItsReasonsAndWithoutWhatIsUnchanged() throws IOException {
    night(allocations("a", "t", 1), allocations("b", "t", 1));
    Run run = stored(Map.of(), allocations("a", "t", 2), allocations("b", "t", 1));

    Path file = new RunFiles(folder).store(run.judged(judged(run).abridged(List.of())));

    assertThat(JsonMapper.shared().readTree(file).path("outcome").asString()).isEqualTo("fail");
    Night.Check check = RunFiles.read(file).gate().checks().get(0);
    assertThat(check.comparisons()).extracting(Comparison::benchmark).containsExactly("a");
    assertThat(check.unchanged()).isEqualTo(1);
  }
}
