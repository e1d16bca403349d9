package dev.swiftmark.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class JudgeTest {
  private Renames renames = Renames.NONE;
  private History history = new History();
  private final List<Thresholds.Rule> rules = new ArrayList<>();
  private final Random random = new Random(1);

  private List<Comparison> judge(Run base, Run candidate) {
    return new Judge(
            base,
            candidate,
            Pairing.ofStored(base, candidate, Set.of(), renames),
            new Thresholds(rules),
            new Judge.Apart(history))
        .comparisons();
  }

  private Comparison judge(Result base, Result candidate) {
    return judge(Runs.of(base), Runs.of(candidate)).get(0);
  }

  private Result timing(double mean) {
    return Runs.timing("a", "t", random.doubles(8, 0.999 * mean, 1.001 * mean).toArray());
  }

  @ParameterizedTest
  @CsvSource({
    "retains, 0, 0, UNCHANGED, false",
    "retains, 0, 5, REGRESSED, true",
    "retains, 5, 0, IMPROVED, false",
    "allocations, 1000000, 1000001, REGRESSED, true",
    "leaked-bytes, 1000000, 1000001, REGRESSED, true",
    "peak-heap, 1000, 1010, UNCHANGED, false",
    "peak-heap, 1000, 1011, REGRESSED, true",
    "releases, 1, 2, REGRESSED, false",
    "size, 1000, 1010, UNCHANGED, false",
    "size, 1000, 1011, REGRESSED, true"
  })
  void exactFiguresFollowTheirDefaultThresholds(
      String metric, double base, double candidate, Verdict verdict, boolean gates) {
    Comparison comparison =
        judge(Runs.count("a", metric, base), Runs.count("a", metric, candidate));

    assertThat(comparison)
        .extracting(Comparison::verdict, Comparison::gates)
        .containsExactly(verdict, gates);
    assertThat(comparison.ratio()).isEqualTo(base == 0 ? null : (Object) (candidate / base));
    assertThat(Json.write(comparison, 1)).doesNotContain("NaN", "Infinity");
  }

  @ParameterizedTest
  @CsvSource({
    "mallocs, 2, 10, 12, UNCHANGED",
    "mallocs, 2, 10, 13, REGRESSED",
    "mallocs, 2, 0, 2, UNCHANGED",
    "mallocs, 2, 0, 3, REGRESSED",
    "mallocs, 2, 10, 8, UNCHANGED",
    "mallocs, 2, 10, 7, IMPROVED",
    "mallocs, 0.3, 0.1, 0.4, UNCHANGED",
    "mallocs, 0, 1000, 1001, REGRESSED",
    "mallocs, 2%, 1000, 1020, UNCHANGED",
    "instructions, 5, 100000, 100006, REGRESSED",
    "size, 1 KiB, 1000, 2024, UNCHANGED",
    "size, 1 KiB, 1000, 2025, REGRESSED"
  })
  void anAmountIsAnAbsoluteTolerance(
      String metric, String limit, double base, double candidate, Verdict verdict) {
    rules.add(Thresholds.Rule.parse(Scope.EVERYTHING, Metric.named(metric), limit));
    String unit = Metric.named(metric).usualUnit().toString();

    Comparison comparison =
        judge(
            Runs.result("a", "t", metric, unit, base, List.of()),
            Runs.result("a", "t", metric, unit, candidate, List.of()));

    assertThat(comparison.verdict()).isEqualTo(verdict);
    assertThat(Json.write(comparison, 1)).doesNotContain("NaN", "Infinity");
  }

  @Test
  void anAmountHoldsForSampledFiguresAndOnlyInItsOwnUnit() {
    rules.add(Thresholds.Rule.parse(Scope.EVERYTHING, Metric.LAUNCH, "1 ms"));
    rules.add(Thresholds.Rule.parse(Scope.EVERYTHING, Metric.LAUNCH, "5"));

    assertThat(judge(timing(1e6), timing(1.5e6)))
        .extracting(Comparison::verdict, Comparison::tolerance)
        .containsExactly(Verdict.UNCHANGED, 1e6);
    assertThat(judge(timing(1e6), timing(2.5e6)).verdict()).isEqualTo(Verdict.REGRESSED);
    assertThat(judge(Runs.count("a", "launch", 90), Runs.count("a", "launch", 95)).verdict())
        .isEqualTo(Verdict.UNCHANGED);
    assertThat(judge(Runs.count("a", "launch", 90), Runs.count("a", "launch", 96)).verdict())
        .isEqualTo(Verdict.REGRESSED);
  }

  @ParameterizedTest
  @CsvSource({"time, 5", "mallocs, -2", "mallocs, 2ms", "size, many"})
  void anAmountInAnotherUnitIsRefused(String metric, String limit) {
    assertThatThrownBy(() -> Thresholds.Rule.parse(Scope.EVERYTHING, Metric.named(metric), limit))
        .hasMessageStartingWith("'" + limit + "' is no threshold for " + metric);
  }

  @ParameterizedTest
  @CsvSource({
    "instructions, x86_64, armv7em, NOT_COMPARABLE",
    "launch, riscv32, armv7em, NOT_COMPARABLE",
    "instructions, x86_64, x86_64, REGRESSED",
    "retains, x86_64, armv7em, REGRESSED"
  })
  void instructionsOfTwoSetsAreNotCompared(
      String metric, String first, String second, Verdict verdict) {
    Run base =
        Runs.of(
            Runs.result("a", "one", metric, "count", 100, List.of())
                .withDetail(Result.Detail.INSTRUCTION_SET, first));
    Run candidate =
        Runs.of(
            Runs.result("a", "other", metric, "count", 200, List.of())
                .withDetail(Result.Detail.INSTRUCTION_SET, second));
    var pairing = Pairing.ofStored(base, candidate, Set.of(Dimension.TARGET), renames);

    for (Judge.Sampling sampling :
        List.of(new Judge.Apart(history), new Judge.InTurns(new StoppingRule(1))))
      assertThat(new Judge(base, candidate, pairing, new Thresholds(rules), sampling).comparisons())
          .extracting(Comparison::verdict, Comparison::undecided)
          .containsExactly(tuple(verdict, false));
  }

  @ParameterizedTest
  @CsvSource({
    "0, 2, 0, 3, UNDECIDED",
    "5, 0, 0, 6, UNDECIDED",
    "0, 2, 0, 2, PASS",
    "5, 0, 0, 5, PASS",
    "0, 0, 1, 3, FAIL"
  })
  void leaksThatMayHaveRisenAreUndecided(
      double base, double baseDoubt, double candidate, double doubt, Outcome outcome) {
    var verdicts =
        List.of(judge(Runs.leaks("a", base, baseDoubt), Runs.leaks("a", candidate, doubt)));

    assertThat(Gate.ofSides(verdicts, false)).isEqualTo(outcome);
    if (outcome == Outcome.UNDECIDED)
      assertThat(
              DecidingCommand.forLive(List.of(), List.of(), Duration.ZERO, verdicts).orElseThrow())
          .startsWith("swiftmark explain a ");
  }

  @Test
  void moreThatMayHaveLeakedIsRemarkedOn() {
    assertThat(judge(Runs.leaks("a", 0, 2), Runs.leaks("a", 0, 3)).remarks())
        .containsExactly(Comparison.Remark.LEAKS_IN_DOUBT);
    assertThat(judge(Runs.leaks("a", 0, 2), Runs.leaks("a", 0, 2)).remarks()).isEmpty();
  }

  @Test
  void retainsDoNotGateWhereLeaksFell() {
    var all =
        judge(
            Runs.of(Runs.count("a", "retains", 1), Runs.count("a", "leaks", 9)),
            Runs.of(Runs.count("a", "retains", 5), Runs.count("a", "leaks", 0)));

    assertThat(all)
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.REGRESSED, Verdict.IMPROVED);
    assertThat(all).noneMatch(Comparison::gates);
  }

  @Test
  void theLastRuleThatCoversAResultWins() {
    rules.add(Thresholds.Rule.parse(Scope.EVERYTHING, Metric.RETAINS, "off"));
    rules.add(Thresholds.Rule.parse(Scope.of("json*", "*"), Metric.RETAINS, "50%"));

    assertThat(judge(Runs.count("a", "retains", 10), Runs.count("a", "retains", 99)).gates())
        .isFalse();
    assertThat(
            judge(Runs.count("json/x", "retains", 10), Runs.count("json/x", "retains", 12))
                .verdict())
        .isEqualTo(Verdict.UNCHANGED);
    assertThat(
            judge(Runs.count("json/x", "retains", 10), Runs.count("json/x", "retains", 16)).gates())
        .isTrue();
  }

  @Test
  void withoutAHistoryTenPercentIsAllowedForDrift() {
    assertThat(judge(timing(900e3), timing(970e3)).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(judge(timing(900e3), timing(1100e3)))
        .satisfies(each -> assertThat(each.ratio()).isCloseTo(1.22, within(0.01)))
        .extracting(Comparison::verdict)
        .isEqualTo(Verdict.REGRESSED);
  }

  @Test
  void aSteadyHistoryShowsASmallChangeEvenAfterARealStep() {
    for (int night = 0; night < 12; night++)
      history.add(Runs.of(timing((night < 6 ? 50 : 100) + 0.4 * random.nextGaussian())));

    assertThat(judge(timing(100), timing(106)).verdict()).isEqualTo(Verdict.REGRESSED);
  }

  @Test
  void badNightsThatRecurAreDrift() {
    for (int night = 0; night < 14; night++)
      history.add(Runs.of(timing(night % 7 == 3 ? 112 : 100)));

    assertThat(judge(timing(100), timing(112)).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void whatAnEditChangedIsNoDrift() {
    for (int score : List.of(100, 80, 100, 70, 90, 60)) {
      String json =
          RunFiles.toJson(Runs.of(timing(score)))
              .replace("\"hashes\":{}", "\"hashes\":{\"a\":\"" + score + "\"}");
      history.add(JsonMapper.shared().readValue(json, Run.class));
    }

    assertThat(judge(timing(60), timing(80)).verdict()).isEqualTo(Verdict.REGRESSED);
  }

  @Test
  void driftAloneRarelyRaisesAnAlarmHoweverLargeItIs() {
    int alarms = 0;
    for (int trial = 0; trial < 1000; trial++) {
      history = new History();
      List<Run> runs =
          Stream.generate(() -> Runs.of(timing(100 * Math.exp(0.15 * random.nextGaussian()))))
              .limit(13)
              .toList();
      runs.subList(0, 12).forEach(history::add);
      Verdict verdict = judge(runs.get(11), runs.get(12)).get(0).verdict();
      if (verdict != Verdict.INCONCLUSIVE) alarms++;
    }

    assertThat(alarms).isLessThanOrEqualTo(15);
  }

  @Test
  void anotherMachinesTimingsAreNotComparableWhileItsCountsStillGate() {
    Run base = Runs.of(timing(100), Runs.count("a", "leaks", 0));
    String elsewhere =
        RunFiles.toJson(Runs.of(timing(200), Runs.count("a", "leaks", 1)))
            .replace("\"cpu\":\"cpu\"", "\"cpu\":\"slower\"");

    var all = judge(base, JsonMapper.shared().readValue(elsewhere, Run.class));

    assertThat(all)
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.REGRESSED, Verdict.NOT_COMPARABLE);
    assertThat(all.get(1).reason()).contains("slower");
  }

  private static Result perOperation(
      double score, long operations, Map<Long, List<Double>> overFewer) {
    return Runs.result(
            Runs.series("a/block", "t", "allocations"),
            Unit.COUNT_PER_OPERATION,
            Figure.exact(score),
            Map.of("operations", operations))
        .with(null, overFewer);
  }

  @Test
  void blocksAreComparedOverTheSameOperations() {
    Result growing =
        perOperation(0.002, 1000, Map.of(1L, List.of(0.0), 10L, List.of(0.0), 100L, List.of(0.0)));

    assertThat(judge(perOperation(0, 100, Map.of()), growing).verdict())
        .isEqualTo(Verdict.UNCHANGED);
    assertThat(judge(growing, perOperation(20_000, 10, Map.of())))
        .extracting(Comparison::base, Comparison::candidate, Comparison::gates)
        .containsExactly(0.0, 20_000.0, true);
    assertThat(judge(perOperation(1, 1000, Map.of()), perOperation(2, 10, Map.of())).gates())
        .isTrue();
  }

  @Test
  void aRunThatKeptOnlyItsTotalIsJudgedWhereNoSharingExplainsTheChange() {
    Result total = perOperation(0.008, 1000, Map.of());

    assertThat(judge(total, perOperation(0.06, 100, Map.of())).undecided()).isTrue();
    assertThat(judge(total, perOperation(0.06, 1000, Map.of())).gates()).isTrue();
    assertThat(judge(total, perOperation(20_000, 10, Map.of())).gates()).isTrue();
  }

  @Test
  void aCountThatVariesIsJudgedOnLogarithms() {
    Series series = Runs.series("a", "t", "allocations");
    Result few = Runs.result(series, Unit.COUNT, Runs.sampled(5, 15, 6, 14, 9), Map.of());

    assertThat(
            judge(
                    few,
                    Runs.result(
                        series, Unit.COUNT, Runs.sampled(5000, 15000, 5000, 15000, 5000), Map.of()))
                .gates())
        .isTrue();
    assertThat(judge(Runs.count("a", "allocations", 5), few).gates()).isFalse();
  }

  @Test
  void paddingNeitherHidesNorFakesGrowth() {
    BiFunction<Integer, Integer, Result> size =
        (file, padding) ->
            Runs.result(
                Runs.series("a", "t", "size"),
                Unit.BYTES,
                Figure.exact(file),
                Map.of("padding", padding));

    assertThat(judge(size.apply(12_152, 3400), size.apply(12_152, 1800)).gates()).isTrue();
    assertThat(judge(size.apply(12_152, 20), size.apply(16_248, 4036)).verdict())
        .isEqualTo(Verdict.UNCHANGED);
  }

  @Test
  void aPointReleaseIsNoOtherMachine() {
    Run updated = Runs.of(Runs.machine("cpu", "Ubuntu 24.04.2"), Map.of(), timing(500));

    assertThat(judge(Runs.of(timing(100)), updated).get(0).gates()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "data, 149, cpu, UNCHANGED",
    "other data, 149, cpu, REGRESSED",
    "data, 500, cpu, REGRESSED",
    "data, 149, other, UNCHANGED",
    "data, 500, other, NOT_COMPARABLE"
  })
  void equalBytesVouchForATimingThatHasNotDoubled(
      String data, double level, String cpu, Verdict verdict) {
    Result before = timing(100).with(new Result.Ran("program", "libraries", "data"), Map.of());
    Result after = timing(level).with(new Result.Ran("program", "libraries", data), Map.of());

    assertThat(
            judge(Runs.of(before), Runs.of(Runs.machine(cpu, Runs.MACHINE.os()), Map.of(), after))
                .get(0)
                .verdict())
        .isEqualTo(verdict);
  }

  @Test
  void instructionsSettleATimingFromAnotherMachine() {
    Result instructions = Runs.count("a", "instructions", 1000);
    Result wall = timing(100).in(Runs.series("a", "t", "wall"));
    Machine other = Runs.machine("other", "os");

    assertThat(Gate.of(judge(Runs.of(wall), Runs.of(other, Map.of(), wall)), false))
        .isEqualTo(Outcome.UNDECIDED);
    assertThat(
            Gate.of(
                judge(Runs.of(wall, instructions), Runs.of(other, Map.of(), wall, instructions)),
                false))
        .isEqualTo(Outcome.PASS);
  }

  @ParameterizedTest
  @CsvSource({"1000, PASS", "900, PASS", "1500, UNDECIDED"})
  void instructionsThatDoNotGateSettleATimingOnlyIfTheyDidNotRise(double counted, Outcome outcome) {
    rules.add(Thresholds.Rule.parse(Scope.EVERYTHING, Metric.INSTRUCTIONS, "off"));
    Result wall = timing(100).in(Runs.series("a", "t", "wall"));
    Run base = Runs.of(wall, Runs.count("a", "instructions", 1000));
    Run candidate =
        Runs.of(
            Runs.machine("other", "os"), Map.of(), wall, Runs.count("a", "instructions", counted));

    assertThat(Gate.of(judge(base, candidate), false)).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource({
    "0.6, 1.1, false, PASS",
    "0.6, 1.1, true, UNDECIDED",
    "0.9, 1.6, false, UNDECIDED",
    "0.9, 1.6, true, PASS"
  })
  void aNoisyFigurePassesOnlyIfALargeChangeForTheWorseIsRuledOut(
      double low, double high, boolean prefersLarger, Outcome outcome) {
    rules.add(Thresholds.Rule.parse(Scope.EVERYTHING, Metric.CUSTOM, "5%"));
    Result figure =
        timing(100)
            .in(Runs.series("a", "t", "custom"))
            .withDetail(Result.Detail.PREFERS_LARGER, prefersLarger ? true : null);
    Run base = Runs.of(figure);
    var again = new Result.InTurns(base.id(), new Interval(100, 100, 1, low, high), 10);

    assertThat(Gate.of(judge(base, Runs.of(figure.with(again))), false)).isEqualTo(outcome);
  }

  @Test
  void aVaryingCountThatWasMeasuredAgainKeepsItsInterval() {
    Result count = timing(100).in(Runs.series("a", "t", "mallocs"));
    Run base = Runs.of(count);
    var again = new Result.InTurns(base.id(), new Interval(100, 100, 1, 0.5, 2), 0);

    assertThat(judge(base, Runs.of(count.with(again))))
        .extracting(Comparison::verdict, Comparison::undecided)
        .containsExactly(tuple(Verdict.INCONCLUSIVE, true));
  }

  @Test
  void instructionsThatWereLeftOutAreNoLossAndThoseThatCouldNotBeCountedAreNoPass() {
    Result counted = Runs.count("a", "instructions", 1000);
    BiFunction<Result, NotMeasured, Outcome> against =
        (base, why) ->
            Gate.of(List.of(judge(base, Result.of(base.series(), base.unit(), why, "m"))), false);

    assertThat(against.apply(counted, new NotMeasured(Status.UNSUPPORTED, "It is slow.")))
        .isEqualTo(Outcome.PASS);
    assertThat(against.apply(counted, NotMeasured.blocked("There is no Valgrind.")))
        .isEqualTo(Outcome.UNDECIDED);
  }

  @Test
  void instructionsThatVaryStillGateAtOnePercentBetweenMachines() {
    Result base = Runs.timing("a", "t", 10000, 10001, 10002, 10001);
    Result more = Runs.timing("a", "t", 10150, 10151, 10152, 10151);
    var series = Runs.series("a", "t", "instructions");

    assertThat(
            judge(
                Runs.of(base.in(series)),
                Runs.of(Runs.machine("other", "os"), Map.of(), more.in(series))))
        .allMatch(Comparison::gates);
  }

  @Test
  void anInconclusiveTimingPassesOnlyWithItsBound() {
    var narrow = Judgement.of("a", "b", false, List.of(judge(timing(100), timing(105))));
    var wide =
        Judgement.of(
            "a",
            "b",
            false,
            List.of(judge(timing(100), Runs.timing("a", "t", 60, 150, 80, 130, 105))));

    assertThat(ComparisonReport.of(narrow).text())
        .containsPattern("^PASS.*a rise of up to 15.\\d% is not ruled out");
    assertThat(ComparisonReport.of(wide).text())
        .startsWith("UNDECIDED")
        .contains("inconclusive (undecided)");
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 1.09})
  void aSourceThatChangesDailyHasAHistoryToo(double eachNight) {
    Run night = null;
    for (int day = 0; day < 12; day++) {
      night =
          Runs.of(
              Runs.MACHINE,
              Map.of("a", "edit " + day),
              timing(100 * (day == 11 ? eachNight : 1) + 0.3 * random.nextGaussian()));
      history.add(night);
    }

    assertThat(judge(night.results().get(0), timing(night.results().get(0).value() * 1.09)).gates())
        .isTrue();
  }

  @Test
  void whatThisMachineCouldNotMeasureIsUndecidedAndWhatDoesNotApplyIsNot() {
    Series series = Runs.series("a", "t", "retains");
    Result blocked = Result.of(series, Unit.COUNT, NotMeasured.blocked("No device."), "m");
    Result unfit =
        Result.of(series, Unit.COUNT, new NotMeasured(Status.UNSUPPORTED, "Only for macOS."), "m");

    assertThat(judge(blocked, blocked).undecided()).isTrue();
    assertThat(judge(Runs.failed("a", "retains"), Runs.failed("a", "retains")).undecided())
        .isTrue();
    assertThat(judge(unfit, unfit).undecided()).isFalse();
  }

  @Test
  void aRenameIsAcceptedAndStillJudged() {
    Run base = Runs.of(Runs.count("a/old", "leaks", 0), Runs.count("gone/x", "leaks", 0));
    Run candidate = Runs.of(Runs.count("a/new", "leaks", 1));

    assertThat(ComparisonReport.of(Judgement.of("a", "b", false, judge(base, candidate))).text())
        .startsWith("FAIL")
        .contains("--renamed OLD=NEW", "--removed NAME");
    renames = new Renames(Map.of("a/old", "a/new"), List.of("gone"));
    assertThat(judge(base, candidate))
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.REGRESSED);
  }

  @Test
  void retainsGateBeyondWhatTheMendedLeaksExplain() {
    var all =
        judge(
            Runs.of(Runs.count("a", "retains", 10), Runs.count("a", "leaks", 5)),
            Runs.of(Runs.count("a", "retains", 1e6), Runs.count("a", "leaks", 4)));

    assertThat(Gate.of(all, false)).isEqualTo(Outcome.FAIL);
  }

  @Test
  void otherUnitsAreNotCompared() {
    assertThat(
            judge(Runs.result("a", "t", "size", "B", 1, List.of()), Runs.count("a", "size", 1))
                .verdict())
        .isEqualTo(Verdict.NOT_COMPARABLE);
  }

  @Test
  void failuresAndRenamesAreShownAsWhatTheyAre() {
    Result good = Runs.count("json", "leaks", 0);

    assertThat(judge(good, Runs.failed("json", "leaks")))
        .matches(Comparison::gates)
        .extracting(Comparison::reason)
        .asString()
        .contains("newly fails");
    assertThat(judge(Runs.failed("json", "leaks"), good))
        .matches(each -> !each.gates())
        .extracting(Comparison::reason)
        .asString()
        .contains("Only the base fails");
    assertThat(judge(Runs.of(good), Runs.of(Runs.count("json-decode", "leaks", 0))))
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.MISSING, Verdict.NEW);
  }

  @Test
  void reportsLeadWithTheLargestChangeAndKeepNamesAsText() {
    String name = "<b>|@me";
    var all =
        judge(
            Runs.of(
                Runs.count("small", "size", 100),
                Runs.count(name, "size", 100),
                Runs.count("same", "size", 100)),
            Runs.of(
                Runs.count("small", "size", 110),
                Runs.count(name, "size", 300),
                Runs.count("same", "size", 100)));
    var outcome = ComparisonReport.of(Judgement.of("a", "b", false, all));

    assertThat(outcome.text())
        .startsWith("FAIL")
        .containsSubsequence(name, "small", "1 unchanged")
        .doesNotContain("same");
    assertThat(outcome.markdown()).contains("| regressed | \\<b\\>\\|@&#8203;me | size |");
  }
}
