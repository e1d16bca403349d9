package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A run, for a pull request or a job's page. */
final class MarkdownReport {

  private MarkdownReport() {}

  static String render(Run run) {
    List<List<String>> rows = new ArrayList<>();
    for (Result result : run.results().stream().filter(Result::measured).toList()) {
      Double error = result.error();
      rows.add(
          List.of(
              result.benchmark(),
              result.metric().id(),
              result.configuration().label(),
              error == null
                  ? Scale.exactly(result.unit(), result.value())
                  : Scale.brief(result.unit(), result.value()),
              error != null
                  ? "± " + Scale.brief(result.unit(), error)
                  : result.inDoubt() > 0 ? TextReport.AT_LEAST : "exact"));
    }
    String table =
        rows.isEmpty()
            ? ""
            : Markdown.table(List.of("Benchmark", "Metric", "Cell", "Score", "Error"), 3, rows);
    return join(
        Stream.of(
            facts(run),
            table,
            TextReport.notes(run.results())
                .lines()
                .map(note -> Markdown.escape(note) + "\n")
                .collect(joining("\n")),
            blockUnder("Growth", GrowthReport.render(run.results())),
            blockUnder("Claims", ClaimReport.render(run.claims())),
            blockUnder("Not measured", Failures.render(run.results()))));
  }

  static String facts(Run run) {
    return TextReport.facts(run).stream()
        .map(fact -> "- " + Markdown.escape(fact) + "\n")
        .collect(joining());
  }

  static String blockUnder(String title, String text) {
    return text.isEmpty() ? "" : "### " + title + "\n\n" + Markdown.block(text);
  }

  static String join(Stream<String> sections) {
    return sections.filter(section -> !section.isEmpty()).collect(joining("\n"));
  }
}
