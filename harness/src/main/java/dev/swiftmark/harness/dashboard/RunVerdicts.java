package dev.swiftmark.harness.dashboard;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.swiftmark.harness.results.Breach;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Unit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that was judged of one run, as the pages read it. They decide nothing themselves.
 *
 * @param gate null unless the run was stored with one, or is its lane's latest night
 * @param reasons which the rows refer to by number
 */
record RunVerdicts(
    @Nullable ShownGate gate, List<ShownCheck> checks, List<Cause> causes, List<String> reasons) {
  /**
   * A night's outcome, and what it rests on besides the checks.
   *
   * @param stored false if it was worked out for the site
   */
  record ShownGate(
      Outcome outcome,
      boolean stored,
      List<String> faults,
      List<String> notes,
      List<ShownBreach> overBudget) {}

  record ShownBreach(int series, double score, double limit) {}

  /**
   * The run against another, or one of its toolchains against another.
   *
   * @param against null for toolchains, and only those have the two selectors
   * @param base a run's id. The site may lack that run
   */
  record ShownCheck(
      Night.@Nullable Against against,
      String title,
      String base,
      String baseToolchain,
      String candidateToolchain,
      Outcome outcome,
      int unchanged,
      @Nullable String decideWith,
      List<String> commands,
      List<VerdictRow> rows) {}

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record VerdictRow(
      int series,
      Verdict verdict,
      boolean gates,
      boolean undecided,
      Unit unit,
      @Nullable Double base,
      @Nullable Double candidate,
      List<Float> interval,
      boolean sourceChanged,
      @Nullable Integer reason,
      Comparison.@Nullable Basis basis,
      List<Comparison.Remark> remarks) {}

  static RunVerdicts of(
      ShownRun run,
      @Nullable Night gate,
      List<Night.Check> nights,
      List<ToolchainCheck> toolchains,
      List<Cause> causes) {
    Numbering<String> reasons = new Numbering<>();
    List<ShownCheck> checks = new ArrayList<>();
    for (Night.Check check : nights) {
      checks.add(
          new ShownCheck(
              check.against(),
              check.against().title(),
              check.base(),
              "",
              "",
              check.outcome(),
              check.unchanged(),
              check.decideWith(),
              List.of(),
              rows(run, check.comparisons(), reasons)));
    }
    for (ToolchainCheck check : toolchains) {
      checks.add(
          new ShownCheck(
              null,
              check.title(),
              run.heading().id(),
              check.base(),
              check.candidate(),
              check.outcome(),
              check.unchanged(),
              check.decideWith(),
              check.commands(),
              rows(run, check.comparisons(), reasons)));
    }
    return new RunVerdicts(gate == null ? null : shown(run, gate), checks, causes, reasons.all());
  }

  private static ShownGate shown(ShownRun run, Night gate) {
    List<ShownBreach> breaches = new ArrayList<>();
    for (Breach each : gate.overBudget())
      breaches.add(
          new ShownBreach(run.numberOf(each.result()), each.result().value(), each.limit()));
    return new ShownGate(
        gate.outcome(), run.run().gate() != null, gate.faults(), gate.notes(), breaches);
  }

  private static List<VerdictRow> rows(
      ShownRun run, List<Comparison> comparisons, Numbering<String> reasons) {
    return comparisons.stream()
        .map(
            each ->
                new VerdictRow(
                    run.numberOf(each),
                    each.verdict(),
                    each.gates(),
                    each.undecided(),
                    each.unit(),
                    each.base(),
                    each.candidate(),
                    each.isSampled()
                        ? each.interval().stream().map(Double::floatValue).toList()
                        : List.of(),
                    each.sourceChanged(),
                    each.reason() == null ? null : reasons.of(each.reason()),
                    each.basis(),
                    each.remarks()))
        .toList();
  }
}
