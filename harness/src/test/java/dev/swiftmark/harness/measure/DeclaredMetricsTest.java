package dev.swiftmark.harness.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.targets.run.Declaration;
import dev.swiftmark.targets.run.Declaration.Limits;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class DeclaredMetricsTest {
  private static final Thresholds NO_RULES = new Thresholds(List.of());

  private static Declaration kilo(String name, @Nullable Limits limits) {
    return new Declaration(name, Declaration.Kind.BUILT_IN, 1000, limits);
  }

  private static Thresholds.Threshold threshold(
      Thresholds rules, Metric metric, Declaration... declared) {
    var where = new Configuration("sid", "linux-dynamic", "local", "O", "O", List.of(), List.of());
    return rules.of(
        new Series("Suite", "parse", where, metric),
        metric.usualUnit().perOperation(),
        false,
        DeclaredMetrics.threshold(List.of(declared), metric));
  }

  @Test
  void anAbsoluteThresholdIsSharedAmongTheScaledIterations() {
    var fifty = kilo("mallocCountTotal", new Limits(null, 50.0));
    var tolerance = threshold(NO_RULES, Metric.MALLOCS, fifty).tolerance();

    assertThat(tolerance.verdict(8, 8.05)).isEqualTo(Verdict.UNCHANGED);
    assertThat(tolerance.verdict(8, 8.051)).isEqualTo(Verdict.REGRESSED);
  }

  @Test
  void instructionsAreCountedAtAnyCostWhereAGateRestsOnThem() {
    var time = kilo("wallClock", null);
    var listed = kilo("instructions", null);
    var limited = kilo("instructions", new Limits(5.0, null));
    var off = kilo("instructions", new Limits(null, null));

    assertThat(List.of(List.of(time, limited), List.of(listed, kilo("mallocCountTotal", null))))
        .allMatch(DeclaredMetrics::relyOnInstructions);
    assertThat(List.of(List.of(time, listed), List.of(off), List.of(kilo("retainCount", null))))
        .noneMatch(DeclaredMetrics::relyOnInstructions);
    assertThat(List.of("5%", "off"))
        .map(text -> Thresholds.Rule.parse(Scope.EVERYTHING, Metric.INSTRUCTIONS, text))
        .map(rule -> new Thresholds(List.of(rule)).limit(Metric.INSTRUCTIONS))
        .containsExactly(true, false);
  }

  @Test
  void aRuleOfTheUsersWinsOverTheSuites() {
    var strict =
        new Thresholds(List.of(Thresholds.Rule.parse(Scope.EVERYTHING, Metric.MALLOCS, "0")));
    var lenient = kilo("mallocCountTotal", new Limits(50.0, null));

    assertThat(threshold(NO_RULES, Metric.MALLOCS, lenient).tolerance().verdict(8, 9))
        .isEqualTo(Verdict.UNCHANGED);
    assertThat(threshold(strict, Metric.MALLOCS, lenient).tolerance().verdict(8, 9))
        .isEqualTo(Verdict.REGRESSED);
  }

  @Test
  void aThresholdOfNoneTurnsTheGateOffForItsOwnMetricAlone() {
    var none = kilo("mallocCountSmall", new Limits(null, null));

    assertThat(threshold(NO_RULES, Metric.MALLOCS, none).gates()).isFalse();
    assertThat(threshold(NO_RULES, Metric.MALLOCS, none, kilo("mallocCountTotal", null)).gates())
        .isTrue();
  }

  @Test
  void whatHasNoCounterpartIsNamedAndItsBenchmarkIsTimed() {
    var declared = List.of(kilo("threads", null), kilo("threads", null), kilo("unheardOf", null));

    assertThat(DeclaredMetrics.chosenBy(declared)).containsExactly(Metric.TIME);
    assertThat(DeclaredMetrics.notesOn(declared))
        .containsExactly("swiftmark has no counterpart of the suite's threads, unheardOf.");
  }

  @Test
  void anAmountOfThroughputIsNotTakenForNanoseconds() {
    var declared = List.of(kilo("throughput", new Limits(5.0, 100.0)));

    assertThat(DeclaredMetrics.threshold(declared, Metric.TIME))
        .isEqualTo(Map.of("toleratedShare", 0.05));
    assertThat(DeclaredMetrics.notesOn(declared))
        .anyMatch(note -> note.contains("an absolute threshold for throughput"));
  }

  @Test
  void aPercentileNeedsACallAboveIt() {
    List<Double> calls = IntStream.rangeClosed(1, 100).mapToObj(each -> (double) each).toList();

    assertThat(SuiteTimer.percentilesOf(calls))
        .containsAllEntriesOf(Map.of("p0", 1.0, "p50", 50.0, "p99", 99.0, "p100", 100.0));
    assertThat(SuiteTimer.percentilesOf(calls.subList(0, 9)))
        .containsOnlyKeys("p0", "p25", "p50", "p75", "p100");
  }
}
