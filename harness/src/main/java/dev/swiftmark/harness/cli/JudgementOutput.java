package dev.swiftmark.harness.cli;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.report.Failures;
import dev.swiftmark.harness.report.FlameGraphPage;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Prints a judgement, and on standard error each failure that the format does not show. */
final class JudgementOutput {
  private final Judgement judgement;
  private final ComparisonReport report;
  private final String format;
  private final Set<String> told = new HashSet<>();

  JudgementOutput(Judgement judgement, String format) {
    this.judgement = judgement;
    this.report = ComparisonReport.of(judgement);
    this.format = format;
  }

  static List<String> failuresOf(Run run) {
    return run.results().stream()
        .filter(Result::failed)
        .map(result -> requireNonNull(result.reason()))
        .toList();
  }

  void tell(String subject, List<String> failures) {
    if (failures.isEmpty()) return;
    Main.ERR.println("swiftmark: " + subject + " fails.");
    // JSON and HTML are not read where they are printed, so the reasons in them do not count as
    // told.
    boolean isReadAsPrinted = format.equals("text") || format.equals("markdown");
    for (String reason : failures)
      if (!(isReadAsPrinted && report.tells(reason)) && told.add(reason))
        Main.ERR.print(Failures.indented(reason));
  }

  void print() throws IOException {
    Main.OUT.print(
        switch (format) {
          case "json" -> Json.write(judgement, 2);
          case "html" -> FlameGraphPage.ofChanges(judgement.changes(), report.text());
          case "markdown" -> report.markdown();
          default -> report.text(Main.PAINT);
        });
  }
}
