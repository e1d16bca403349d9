package dev.swiftmark.harness.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Runs;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;

class ExportsTest {

  @Property(seed = "1", tries = 200)
  void aNameComesBackFromCsvAndIsNoFormula(@ForAll("names") String name) {
    List<Map<String, String>> rows =
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .<Map<String, String>>readValues(
                Format.CSV.render(
                    Runs.of(Runs.count(name, "leaks", -2), Runs.failed("b", "leaks"))))
            .readAll();

    assertThat(rows.get(0).get("benchmark"))
        .isIn(name, "'" + name)
        .doesNotMatch("(?s)\\s*[=+@-].*");
    assertThat(rows).extracting(row -> row.get("score")).containsExactly("-2", "");
  }

  @Provide
  Arbitrary<String> names() {
    return Arbitraries.strings().withChars("a=+-@\",\n\t é").ofMinLength(1).ofMaxLength(6);
  }

  @Test
  void everyCellAndMetricIsASeriesOfItsOwn() {
    Run run =
        Runs.of(
            Runs.timing("a", "one", 9, 10, 11),
            Runs.timing("a", "two", 9, 10, 11),
            Runs.count("a", "leaks", 0),
            Runs.count("é".repeat(900), "leaks", 1),
            Runs.failed("b", "leaks"));

    JsonNode bmf = JsonMapper.shared().readTree(Format.BMF.render(run));
    JsonNode github = JsonMapper.shared().readTree(Format.GITHUB_BENCHMARK.render(run));

    assertThat(bmf.findValues("value")).hasSize(4);
    assertThat(bmf.propertyNames()).allMatch(name -> name.getBytes(UTF_8).length <= 1024);
    assertThat(bmf.path("a (6.2 one O)").path("launch").path("upper_value").asDouble())
        .isGreaterThan(10);
    assertThat(github.findValuesAsString("name")).hasSize(4).doesNotHaveDuplicates();
  }

  @Test
  void aJmhClassNamesItsBenchmarkAndHasOneUnit() {
    Run run =
        Runs.of(
            Runs.timing("by 1.5", "one", 9, 10, 11),
            Runs.result("by 1.5", "a board", "launch", "count", 95, List.of()));

    JsonNode jmh = JsonMapper.shared().readTree(Format.JMH_JSON.render(run));

    assertThat(jmh.findValuesAsString("benchmark"))
        .containsExactly(
            "by 1\u20245:launch (ns/op).6\u20242/one/local/O",
            "by 1\u20245:launch (count).6\u20242/a_board/local/O");
    assertThat(jmh.findValues("params")).allMatch(JsonNode::isEmpty);
  }

  @Test
  void markdownKeepsANameAsText() {
    assertThat(Format.MARKDOWN.render(Runs.of(Runs.count("<b>|[x](y)", "leaks", 1))))
        .contains("| \\<b\\>\\|\\[x\\](y) | 1 |");
  }
}
