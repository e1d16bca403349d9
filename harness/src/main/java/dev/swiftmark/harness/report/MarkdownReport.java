package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.compare.Outcome;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.targets.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run, and a night's summary, for a pull request or a job's page. */
public final class MarkdownReport {
  /** GitHub shows no summary past 1 MiB. */
  private static final int LONGEST_SECTION = 200_000;

  private MarkdownReport() {}

  static String render(Run run) {
    List<List<String>> rows = new ArrayList<>();
    for (Result result : run.results().stream().filter(Result::measured).toList()) {
      Double error = result.error();
      rows.add(
          List.of(
              result.benchmark(),
              result.metric(),
              TextReport.cell(
                  result.toolchain(), result.target(), result.runner(), result.optimization()),
              error == null
                  ? Scale.exactly(result.unit(), result.value())
                  : Scale.brief(result.unit(), result.value()),
              error == null ? "exact" : "± " + Scale.brief(result.unit(), error)));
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
            blockUnder("Claims", ClaimReport.render(run.claims())),
            blockUnder("Not measured", Failures.render(run.results()))));
  }

  /**
   * The summary of one lane.
   *
   * @param gates each comparison, under its title
   * @param notes what a reader must know first
   */
  public static String night(
      Run run, boolean passed, Map<String, Outcome> gates, List<String> notes) {
    boolean compared = gates.values().stream().anyMatch(Outcome::comparedAnything);
    List<String> sections = new ArrayList<>();
    sections.add(
        "## "
            + Markdown.escape(
                (run.lane().isEmpty() ? "Night" : run.lane())
                    + ": "
                    + (!passed ? "FAIL" : compared ? "PASS" : "nothing to compare with yet"))
            + "\n");
    sections.add(facts(run));
    notes.forEach(note -> sections.add(Markdown.escape(note) + "\n"));
    gates.forEach(
        (title, outcome) ->
            sections.add(
                "### "
                    + Markdown.escape(title)
                    + "\n\n"
                    + cut(ComparisonReport.markdown(outcome))));
    List<Result> failing =
        run.results().stream().filter(each -> each.status() != Status.UNSUPPORTED).toList();
    sections.add(cut(blockUnder("Failing", Failures.render(failing))));
    return join(sections.stream());
  }

  public static String absentLane(String lane) {
    return "## "
        + Markdown.escape(lane.isEmpty() ? "Night" : lane)
        + ": FAIL\n\nIts shards did not arrive, or cannot be joined.\n";
  }

  private static String facts(Run run) {
    return TextReport.facts(run).stream()
        .map(fact -> "- " + Markdown.escape(fact) + "\n")
        .collect(joining());
  }

  private static String blockUnder(String title, String text) {
    return text.isEmpty() ? "" : "### " + title + "\n\n" + Markdown.block(text);
  }

  private static String cut(String section) {
    if (section.length() <= LONGEST_SECTION) return section;
    return section.substring(0, section.lastIndexOf('\n', LONGEST_SECTION))
        + "\n\nThe rest is on the dashboard.\n";
  }

  private static String join(Stream<String> sections) {
    return sections.filter(section -> !section.isEmpty()).collect(joining("\n"));
  }
}
