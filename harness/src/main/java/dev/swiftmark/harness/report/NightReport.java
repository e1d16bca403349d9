package dev.swiftmark.harness.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.results.Account;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the nightly job prints: each lane's night as it was stored, with its outcome. */
public final class NightReport {
  /** GitHub shows no summary past 1 MiB. */
  private static final int LONGEST_SECTION = 200_000;

  private static final int ROWS_OF_AN_ACCOUNT = 3;

  private record Job(Outcome outcome, List<String> absentLanes, List<Lane> nights) {}

  private record Lane(String id, String lane, @JsonUnwrapped Night gate) {}

  private NightReport() {}

  public static String json(Outcome outcome, List<Run> runs, List<String> absentLanes) {
    return Json.write(
        new Job(
            outcome,
            absentLanes,
            runs.stream()
                .map(run -> new Lane(run.id(), run.lane(), requireNonNull(run.gate())))
                .toList()),
        3);
  }

  public static String markdown(List<Run> runs, List<String> absentLanes) {
    return Stream.concat(
            absentLanes.stream()
                .map(
                    lane ->
                        heading(lane, Outcome.FAIL.name())
                            + "\nIts shards did not arrive, or cannot be joined.\n"),
            runs.stream().map(NightReport::night))
        .collect(joining("\n"));
  }

  private static String night(Run run) {
    Night night = requireNonNull(run.gate());
    boolean compared =
        night.checks().stream()
            .anyMatch(check -> check.unchanged() > 0 || Gate.comparedAnything(check.comparisons()));
    List<String> sections = new ArrayList<>();
    sections.add(
        heading(
            run.lane(),
            night.outcome() == Outcome.PASS && !compared
                ? "nothing to compare with yet"
                : night.outcome().name()));
    sections.add(MarkdownReport.facts(run));
    Stream.concat(night.faults().stream(), night.notes().stream())
        .forEach(sentence -> sections.add(Markdown.escape(sentence) + "\n"));
    sections.add(
        cut(MarkdownReport.blockUnder("Budgets", RuleReport.breaches(night.overBudget()))));
    for (Night.Check check : night.checks())
      sections.add(
          "### "
              + Markdown.escape(check.against().title())
              + "\n\n"
              + cut(ComparisonReport.of(check, run).markdown(ChangeTable::narrowMarkdown)));
    sections.add(cut(MarkdownReport.blockUnder("What accounts for it", accounts(run))));
    sections.add(
        cut(
            MarkdownReport.blockUnder(
                "Failing",
                Failures.render(run.results().stream().filter(Result::failed).toList()))));
    return Markdown.folded(MarkdownReport.join(sections.stream()));
  }

  /** The largest parts of each regression. The site has the rest. */
  private static String accounts(Run run) {
    StringBuilder text = new StringBuilder();
    for (Account account : run.accounts()) {
      if (account.rows().isEmpty()) continue;
      Table table = new Table(0).withRaggedEnd();
      Account.Kind kind = account.rows().get(0).kind();
      account.rows().stream()
          .filter(row -> row.kind() == kind)
          .limit(ROWS_OF_AN_ACCOUNT)
          .forEach(
              row ->
                  table.add(
                      (row.change() > 0 ? "+" : "") + Scale.exactly(row.change()),
                      row.source() == null
                          ? row.name()
                          : row.name() + "  " + row.source().strip()));
      text.append(
              Table.printable(
                  "%s:%s on %s"
                      .formatted(
                          account.benchmark(), account.metric(), account.configuration().place())))
          .append('\n')
          .append(table.indented());
    }
    return text.toString();
  }

  private static String heading(String lane, String word) {
    return "## " + Markdown.escape((lane.isEmpty() ? "Night" : lane) + ": " + word) + "\n";
  }

  private static String cut(String section) {
    if (section.length() <= LONGEST_SECTION) return section;
    return section.substring(0, section.lastIndexOf('\n', LONGEST_SECTION))
        + "\n\nThe rest is on the dashboard.\n";
  }
}
