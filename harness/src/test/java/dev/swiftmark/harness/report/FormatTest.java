package dev.swiftmark.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.testing.Needs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.util.ListStatistics;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FormatTest {
  private static final Run RUN =
      Runs.of(
          Runs.timing("a\"\u001b[2J", "dynamic", 2e6, 2.1e6, 1.9e6, 2e6, 2e6),
          Runs.timing("a\"\u001b[2J", "static", 1e6, 1e6, 1e6, 1e6, 1e6),
          Runs.result("b", "dynamic", "size", "B", 12345678, List.of()),
          Runs.result("b", "dynamic", "leaks", "count", 0, List.of()));

  @Test
  void textHasTheColumnsOfJmhAndKeepsEveryDigitOfExactFigures() {
    assertThat(Format.JMH.render(RUN))
        .containsPattern(
            "Benchmark +\\(toolchain\\) +\\(target\\) +\\(opt\\) +Mode +Cnt +Score +Error +Units")
        .containsPattern(":launch +6.2 +dynamic +O +ss +5 +2.000 +± +0.272 +ms")
        .containsPattern("b:size .* exact +12345678 +B")
        .containsPattern("b:leaks .* exact +0 +count")
        .containsPattern("launch +2.00 ms +1.00 ms \\(0.5x\\)")
        .doesNotContain("\u001b");
  }

  @Test
  void aBlockAsQuickAsAnEmptyLoopIsFlaggedForPeople() {
    Result empty =
        Runs.result(
            Runs.series("dead/sum", "t", "time"),
            Unit.NANOSECONDS_PER_OPERATION,
            Figure.exact(0.3),
            Map.of("nearEmptyLoop", true));
    for (Format format : List.of(Format.TEXT, Format.MARKDOWN))
      assertThat(format.render(Runs.of(empty))).containsPattern("optimized away.*: dead/sum");
  }

  @Test
  void jmhsOwnFormulaGivesTheSameScoreAndErrorFromTheRawData() {
    JsonNode entries = JsonMapper.shared().readTree(Format.JMH_JSON.render(RUN));
    JsonNode metric = entries.at("/0/primaryMetric");
    var pooled = new ListStatistics();
    metric.get("rawData").forEach(fork -> fork.forEach(value -> pooled.addValue(value.asDouble())));

    assertThat(metric.get("score").asDouble()).isEqualTo(pooled.getMean());
    assertThat(metric.get("scoreError").asDouble()).isEqualTo(pooled.getMeanErrorAt(0.999));
    assertThat(entries.findValuesAsString("benchmark")).hasSize(4).doesNotHaveDuplicates();
  }

  @Test
  void jmhJsonHasTheKeysOfARealFile() {
    JsonNode real =
        JsonMapper.shared()
            .readTree(Needs.sharedData("jmh").resolve("jcasbin-1.37-ss-thrpt.json"))
            .get(0);

    JsonNode ours = JsonMapper.shared().readTree(Format.JMH_JSON.render(RUN)).get(0);

    assertThat(ours.propertyNames()).containsAll(real.propertyNames());
    for (String part : List.of("/primaryMetric", "/primaryMetric/scorePercentiles")) {
      assertThat(ours.at(part).propertyNames())
          .containsExactlyElementsOf(real.at(part).propertyNames());
    }
  }
}
