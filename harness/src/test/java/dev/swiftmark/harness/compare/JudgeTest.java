package dev.swiftmark.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.targets.Status;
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
import tools.jackson.databind.json.JsonMapper;

class JudgeTest {
  private final History history = new History();
  private final List<Thresholds.Rule> rules = new ArrayList<>();
  private final Random random = new Random(1);

  private List<Comparison> judge(Run base, Run candidate) {
    return new Judge(base, candidate, Set.of(), new Thresholds(rules), new Judge.Apart(history))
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
      var nights = new History();
      List<Run> runs =
          Stream.generate(() -> Runs.of(timing(100 * Math.exp(0.15 * random.nextGaussian()))))
              .limit(13)
              .toList();
      runs.subList(0, 12).forEach(nights::add);
      Verdict verdict =
          new Judge(
                  runs.get(11),
                  runs.get(12),
                  Set.of(),
                  new Thresholds(rules),
                  new Judge.Apart(nights))
              .comparisons()
              .get(0)
              .verdict();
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

  @Test
  void anAmortizedCountIsComparedOnlyOverTheSameOperations() {
    BiFunction<Double, Integer, Result> count =
        (score, operations) ->
            new Result(
                "a",
                "6.2",
                "t",
                "local",
                "O",
                "allocations",
                "count/op",
                Status.OK,
                score,
                null,
                List.of(),
                null,
                "m",
                "",
                List.of(),
                List.of(),
                null,
                Map.of("operations", operations));

    assertThat(judge(count.apply(0.01, 1000), count.apply(0.06, 100)).verdict())
        .isEqualTo(Verdict.NOT_COMPARABLE);
    assertThat(judge(count.apply(0.01, 1000), count.apply(0.06, 1000)).verdict())
        .isEqualTo(Verdict.REGRESSED);
    assertThat(judge(count.apply(1.0, 1000), count.apply(2.0, 10)).verdict())
        .isEqualTo(Verdict.REGRESSED);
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
        .contains("Fixed");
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
    var outcome = new Outcome("a", "b", false, all, List.of(), false, List.of());

    assertThat(ComparisonReport.text(outcome))
        .startsWith("FAIL")
        .containsSubsequence(name, "small", "1 unchanged")
        .doesNotContain("same");
    assertThat(ComparisonReport.markdown(outcome))
        .contains("| regressed | \\<b\\>\\|@&#8203;me | size |");
  }
}
