package dev.swiftmark.harness.cli;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.compare.Outcome;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.report.Failures;
import dev.swiftmark.harness.report.RuleReport;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description = "Say what changed between two sides, and exit with 1 if something regressed.",
    sortOptions = false,
    footer =
        "%nA side is toolchain=SELECTOR, target=ID, opt=LEVEL, flags='FLAGS', git=REF (git=. is the"
            + " working tree), a Swift file or folder, or a run file.")
final class CompareCommand implements Callable<Integer> {

  @Parameters(index = "0", paramLabel = "BASE", description = "The side to compare against.")
  private String baseName = "";

  @Parameters(index = "1", paramLabel = "CANDIDATE", description = "The side to judge.")
  private String candidateName = "";

  @Parameters(index = "2..*", paramLabel = "WHAT", description = PlanOptions.WHAT)
  private List<String> what = new ArrayList<>();

  @Option(
      names = "--explain",
      description = "Show the lines and symbols that account for a change.")
  private boolean explain;

  @Mixin private VerdictOptions verdictOptions;
  @Mixin private PlanOptions planOptions;
  @Mixin private OutputOptions output;
  @Mixin private Workspace.Options workspaceOptions;

  private final List<String> programArguments;

  CompareCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @Override
  public Integer call() throws IOException {
    Workspace workspace = workspaceOptions.open();
    Settings settings = Settings.in(Workspace.HERE);
    String format = output.format(settings, List.of("text", "markdown", "json"));
    RunFiles files = output.runFiles(settings);
    Thresholds rules = verdictOptions.thresholds(settings);
    Side base = Side.parse("base", baseName, files);
    Side candidate = Side.parse("candidate", candidateName, files);
    boolean live = base.kind() != Side.Kind.RUN && candidate.kind() != Side.Kind.RUN;
    if (explain && !live)
      throw new UserError("--explain builds both sides, so neither can be a run file.");
    if (!what.isEmpty()
        && base.kind() == Side.Kind.SOURCE
        && candidate.kind() == Side.Kind.SOURCE) {
      throw new UserError(
          "Both sides already say what to measure. Leave out " + String.join(" ", what) + ".");
    }

    Judged judged =
        live
            ? live(base, candidate, rules, settings, workspace)
            : stored(base, candidate, rules, settings, workspace);
    boolean baseFails = tellFailures(base, judged.base());
    List<Result> results = judged.candidate().results();
    Outcome outcome =
        new Outcome(
            baseName,
            candidateName,
            live,
            judged.comparisons(),
            settings.budgets().breaches(results),
            tellFailures(candidate, judged.candidate()),
            judged.changes());
    Main.ERR.print(RuleReport.unused(settings.budgets().unchecked(results), rules.unused(results)));
    Main.OUT.print(
        switch (format) {
          case "json" -> Json.write(outcome, 2);
          case "markdown" -> ComparisonReport.markdown(outcome);
          default -> ComparisonReport.text(outcome);
        });
    return status(outcome, baseFails);
  }

  private static int status(Outcome outcome, boolean baseFails) {
    if (outcome.candidateFails()) return ExitStatus.CELL_FAILED;
    if (outcome.failsTheGate()) return ExitStatus.GATE_FAILED;
    if (outcome.passed()) return ExitStatus.FINE;
    Main.ERR.println(
        "swiftmark: Nothing was compared. The sides need a benchmark, a cell and a metric in"
            + " common.");
    return baseFails ? ExitStatus.CELL_FAILED : ExitStatus.BAD_INPUT;
  }

  /** Only for what failed just now: a stored failure is part of the comparison. */
  private static boolean tellFailures(Side side, Run run) {
    if (side.kind() == Side.Kind.RUN || ExitStatus.of(run.results()) != ExitStatus.CELL_FAILED)
      return false;
    Main.ERR.println("swiftmark: The " + side.role() + ", " + side.given() + ", fails.");
    run.results().stream()
        .filter(Result::failed)
        .map(result -> Failures.indented(requireNonNull(result.reason())))
        .distinct()
        .forEach(Main.ERR::print);
    return true;
  }

  private Judged live(
      Side base, Side candidate, Thresholds rules, Settings settings, Workspace workspace)
      throws IOException {
    return new LiveComparison(
            workspace,
            planOptions.machine(settings),
            rules,
            verdictOptions.patience(settings),
            explain)
        .of(base, candidate, () -> planOptions.matrix(settings, what, programArguments));
  }

  private Judged stored(
      Side base, Side candidate, Thresholds rules, Settings settings, Workspace workspace)
      throws IOException {
    RunFiles files = output.runFiles(settings);
    Matrix asked = planOptions.matrix(settings.withoutDefaults(), what, programArguments);
    if (!what.isEmpty() && base.kind() == Side.Kind.RUN && candidate.kind() == Side.Kind.RUN) {
      throw new UserError(
          "Run files already say what was measured. Narrow them with --filter, --metric or"
              + " --target.");
    }
    // A file is read before anything is measured, so that a bad one costs no time.
    Map<String, Run> runs = new HashMap<>();
    for (Side side :
        Stream.of(base, candidate)
            .sorted(Comparator.comparing(each -> each.kind() != Side.Kind.RUN))
            .toList()) {
      Run run =
          side.kind() == Side.Kind.RUN
              ? side.naming(() -> RunFiles.read(files.find(side.value())))
              : measure(side, settings, workspace);
      runs.put(
          side.role(),
          side.kind() == Side.Kind.RUN
              ? run.with(run.results().stream().filter(asked::selects).toList(), run.complete())
              : run);
    }
    Run before = requireNonNull(runs.get(base.role()));
    Run after = requireNonNull(runs.get(candidate.role()));
    return new StoredComparison(files, rules, workspace.console())
        .of(base, before, candidate, after);
  }

  private Run measure(Side side, Settings settings, Workspace workspace) throws IOException {
    Matrix matrix = side.applyTo(planOptions.matrix(settings, what, programArguments), workspace);
    Plan plan = side.naming(() -> matrix.plan(workspace));
    Machine machine = planOptions.machine(settings);
    Recorder recorder = new Recorder(plan, machine);
    RunDraft draft = new RunDraft(plan, recorder, workspace.supplies());
    workspace.session(plan, recorder).run();
    return draft.finish(recorder.results(), true);
  }
}
