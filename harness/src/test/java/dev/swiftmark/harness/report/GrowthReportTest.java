package dev.swiftmark.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class GrowthReportTest {
  private static Result at(String block, String parameter, double score) {
    return Runs.result(
        Runs.series("p", "t", "allocations").of("p", block).at(parameter),
        Runs.unit("count/op"),
        Figure.exact(score),
        Map.of());
  }

  @Test
  void aQuadraticShowsInItsLastStepWhereAFixedCostHidesItOverall() {
    String report =
        GrowthReport.render(
            List.of(
                at("square", "10000", 1e4 + 1e8),
                at("square", "1", 1e4 + 1),
                at("square", "1000", 1e4 + 1e6),
                at("line", "0", 5),
                at("line", "1", 0),
                at("line", "10", 30),
                at("line", "1000", 3000),
                at("flat", "0.5", 2),
                at("flat", "8", 2)));

    assertThat(report)
        .containsPattern("p/square:allocations .* 1 +10000 +n\\^0.92 +n\\^2.00")
        .containsPattern("p/line:allocations .* 10 +1000 +n\\^1.00 +n\\^1.00")
        .containsPattern("p/flat:allocations .* n\\^0.00");
  }

  @Test
  void theShortReportGivesTheLastStepOnlyWhereTheCurveBends() {
    Run run =
        Runs.of(
            at("square", "1", 1e4 + 1),
            at("square", "1000", 1e4 + 1e6),
            at("square", "10000", 1e4 + 1e8),
            at("line", "10", 30),
            at("line", "1000", 3000));

    assertThat(Format.TEXT.render(run))
        .containsPattern("\np/square +n\\^0.92 \\(n\\^2.00\\)\np/line +n\\^1.00\n");
  }

  @Test
  void wordsAndSingleSizesHaveNoGrowth() {
    assertThat(
            GrowthReport.render(
                List.of(
                    at("a", "red", 1), at("a", "NaN", 2), at("a", "1e999", 2), at("a", "7", 3))))
        .isEmpty();
  }

  @Test
  void theParameterSurvivesARunFileAndReachesJmhsFormats(@TempDir Path folder) throws IOException {
    List<Result> results = List.of(at("a/b", "1/2", 1), at("a/b", "", 2), at("c", "10", 3));
    Run.Source source = Run.Source.of(null, null, Map.of("p", "hash"));
    Run run = Run.of(Instant.EPOCH, List.of(Runs.MACHINE), List.of(), source, results);

    Run read = RunFiles.read(Files.writeString(folder.resolve("run.json"), RunFiles.toJson(run)));

    assertThat(read.results().stream().map(Result::series))
        .containsExactlyElementsOf(results.stream().map(Result::series).toList());
    assertThat(
            JsonMapper.shared().readTree(JmhJson.render(read)).at("/2/params/parameter").asString())
        .isEqualTo("10");
    assertThat(Format.JMH.render(read)).containsPattern("p/c/10:allocations +10 +6.2");
  }
}
