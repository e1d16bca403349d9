package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.results.Run;
import java.util.List;
import java.util.stream.Stream;

/** A run, for a pull request or a job's page. */
final class MarkdownReport {

  private MarkdownReport() {}

  static String render(Run run) {
    return join(
        Stream.of(
            list(RunFacts.withPlaces(run)),
            join(TextReport.tables(run.results()).stream().map(Grid::markdown)),
            join(RunNotes.brief(run.results()).stream().map(note -> Markdown.escape(note) + "\n")),
            blockUnder("Type checking", TypeCheckReport.render(run.results())),
            blockUnder("Claims", ClaimReport.render(run.claims(), Paint.NONE)),
            blockUnder("Not measured", Failures.render(run.results()))));
  }

  static String facts(Run run) {
    return list(RunFacts.of(run));
  }

  private static String list(List<String> items) {
    return items.stream().map(item -> "- " + Markdown.escape(item) + "\n").collect(joining());
  }

  static String blockUnder(String title, String text) {
    return text.isEmpty() ? "" : "### " + title + "\n\n" + Markdown.block(text);
  }

  static String join(Stream<String> sections) {
    return sections.filter(section -> !section.isEmpty()).collect(joining("\n"));
  }
}
