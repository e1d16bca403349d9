package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.compare.Advice;
import dev.swiftmark.harness.compare.DecidingCommand;
import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.jobs.BudgetCheck;
import dev.swiftmark.harness.jobs.Compared;
import dev.swiftmark.harness.jobs.Comparing;
import dev.swiftmark.harness.jobs.Side;
import dev.swiftmark.harness.report.RuleReport;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description =
        "Say what changed between two sides, and exit with 1 if something regressed, or 4 if that"
            + " is undecided.",
    sortOptions = false,
    footer =
        "%nA side is toolchain=SELECTOR, target=ID, opt=LEVEL, flags='FLAGS', traits=LIST,"
            + " args='WORDS', env=NAME=VALUE, git=REF (git=. is the working tree), a Swift file or"
            + " folder, or a run file.")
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

  @Mixin private SameBenchmarksOption sameBenchmarks;
  @Mixin private VerdictOptions verdictOptions;
  @Mixin private PlanOptions planOptions;
  @Mixin private OutputOptions output;
  @Mixin private CommonOptions common;

  @CommandLine.Spec private CommandLine.Model.CommandSpec command;

  private final List<String> programArguments;

  CompareCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @Override
  public Integer call() throws IOException {
    Settings settings =
        sameBenchmarks.addTo(
            verdictOptions.addTo(output.addTo(planOptions.settings(what, programArguments))));
    String format = output.format(settings, List.of("text", "markdown", "json", "html"));
    Side base = Side.parse("base", baseName, settings.runFiles()).after(programArguments);
    Side candidate =
        Side.parse("candidate", candidateName, settings.runFiles()).after(programArguments);
    Comparing comparing = new Comparing(common.open(), settings, base, candidate);
    Compared compared = comparing.judge(explain || format.equals("html"));
    List<String> baseFailures = failures(base, compared.base());
    List<String> candidateFailures = failures(candidate, compared.candidate());
    List<Result> results = compared.candidate().results();
    BudgetCheck budgets =
        BudgetCheck.of(
            settings,
            results,
            candidate.kind() != Side.Kind.RUN && candidate.kind() != Side.Kind.SOURCE);
    Judgement judgement =
        new Judgement(
            base.given(),
            candidate.given(),
            comparing.isLive(),
            compared.comparisons(),
            settings.budgets().breaches(results),
            settings.budgets().inDoubt(results),
            budgets.faults(),
            !candidateFailures.isEmpty(),
            decidingCommand(compared, comparing.isLive(), settings).orElse(null),
            compared.changes(),
            base.kind() == Side.Kind.RUN
                ? Advice.onAStoredBase(base.given(), compared.comparisons())
                : compared.notes());
    Main.ERR.print(
        RuleReport.sentences(budgets.notes())
            + RuleReport.unused(settings.thresholds().unused(results)));
    JudgementOutput printed = new JudgementOutput(judgement, format);
    printed.tell("The base, " + base.given() + ",", baseFailures);
    printed.tell("The candidate, " + candidate.given() + ",", candidateFailures);
    printed.print();
    if (judgement.hasNothingToJudge())
      Main.ERR.println(
          "swiftmark: Nothing was compared. The sides need a benchmark, a cell and a metric in"
              + " common.");
    return ExitStatus.of(judgement, !baseFailures.isEmpty());
  }

  private Optional<String> decidingCommand(Compared compared, boolean isLive, Settings settings)
      throws IOException {
    if (!isLive)
      return DecidingCommand.forStored(
          compared.base(), compared.candidate(), compared.comparisons());
    List<String> typed =
        Command.of(
                command.root().commandLine().getParseResult().originalArgs(),
                ProgramOptions.inPlaceOfRedirection())
            .words();
    return compared.needsOwnBenchmarks()
        ? Optional.of(DecidingCommand.withOwnBenchmarks(typed, programArguments))
        : DecidingCommand.forLive(
            typed, programArguments, settings.patience(), compared.comparisons());
  }

  /** Only for what failed just now: a stored failure is part of the comparison. */
  private static List<String> failures(Side side, Run run) {
    return side.kind() == Side.Kind.RUN ? List.of() : JudgementOutput.failuresOf(run);
  }
}
