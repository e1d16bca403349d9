package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.baseline.BaselineCheck;
import dev.swiftmark.harness.baseline.BaselineFile;
import dev.swiftmark.harness.baseline.BaselineUpdate;
import dev.swiftmark.harness.compare.Advice;
import dev.swiftmark.harness.compare.CommandLines;
import dev.swiftmark.harness.compare.DecidingCommand;
import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.jobs.Baselining;
import dev.swiftmark.harness.jobs.BudgetCheck;
import dev.swiftmark.harness.report.Failures;
import dev.swiftmark.harness.report.RuleReport;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.Folding;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description = "Keep the exact figures in a file that you commit, and gate against it.")
final class BaselineCommand {
  private static final String WHAT =
      "Swift files, folders, packages or built-in names (default: the project's, and the"
          + " baseline's).";

  /** What both commands take. */
  static final class Options {
    @Parameters(paramLabel = "WHAT", description = WHAT)
    private List<String> what = new ArrayList<>();

    @Option(
        names = "--baseline-file",
        paramLabel = "FILE",
        description =
            "The baseline (default: " + BaselineFile.USUAL_NAME + " at the project's root).")
    private @Nullable String file;

    @Mixin private VerdictOptions verdictOptions;
    @Mixin private PlanOptions planOptions;
    @Mixin private CommonOptions common;

    Settings settings(List<String> programArguments) throws IOException {
      return verdictOptions
          .addTo(planOptions.settings(what, programArguments))
          .typed("baseline-file", file);
    }
  }

  @CommandLine.Spec private CommandLine.Model.CommandSpec command;

  private final List<String> programArguments;

  BaselineCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @CommandLine.Command(
      description =
          "Measure the exact figures, and write them to the baseline. Its other entries stay.",
      sortOptions = false)
  int update(
      @Option(
              names = "--prune",
              description = "Remove the entries that this command does not measure.")
          boolean prune,
      @Mixin Options options)
      throws IOException {
    Settings settings = options.settings(programArguments);
    Baselining.Done<BaselineUpdate> done =
        new Baselining(options.common.open(), settings).update(prune);
    BaselineUpdate update = done.outcome();
    List<Result> results = done.run().results();
    boolean isWritten = results.stream().anyMatch(Result::measured);
    Main.ERR.print(
        Failures.render(results.stream().filter(each -> each.failed() || !isWritten).toList()));
    if (isWritten) {
      Main.ERR.print(RuleReport.sentences(update.notes()));
      Main.OUT.println(
          Folding.message(
              "%s has %d %s: %d added, %d changed, %d removed."
                  .formatted(
                      settings.baselineFile().path(),
                      update.baseline().size(),
                      update.baseline().size() == 1 ? "figure" : "figures",
                      update.added(),
                      update.changed(),
                      update.removed())));
    } else Main.ERR.println("swiftmark: Nothing was measured, so the baseline was not written.");
    return ExitStatus.of(results);
  }

  @CommandLine.Command(
      description =
          "Measure the exact figures, and exit with 1 if one is worse than the baseline's, or 4 if"
              + " that is undecided.",
      sortOptions = false)
  int check(
      @Option(
              names = "--format",
              paramLabel = "FORMAT",
              description = "text (the default), json or markdown.")
          @Nullable String typedFormat,
      @Mixin Options options)
      throws IOException {
    Settings settings = options.settings(programArguments);
    String format =
        OutputOptions.format(typedFormat, settings, List.of("text", "markdown", "json"));
    Baselining.Done<BaselineCheck> done = new Baselining(options.common.open(), settings).check();
    List<Comparison> comparisons = done.outcome().comparisons();
    List<Result> results = done.run().results();
    List<String> failures = JudgementOutput.failuresOf(done.run());
    BudgetCheck budgets = BudgetCheck.of(settings, results, done.tried());
    String update = CommandLines.again(typedAsAnUpdate(), programArguments);
    Judgement judgement =
        new Judgement(
            settings.baselineFile().path().toString(),
            "the working tree",
            false,
            comparisons,
            settings.budgets().breaches(results),
            settings.budgets().inDoubt(results),
            budgets.faults(),
            !failures.isEmpty(),
            DecidingCommand.forBaseline(update, comparisons).orElse(null),
            List.of(),
            Stream.concat(
                    done.outcome().notes().stream(),
                    Advice.onABaseline(update, comparisons).stream())
                .toList());
    Main.ERR.print(
        RuleReport.sentences(budgets.notes())
            + RuleReport.unused(settings.thresholds().unused(results)));
    JudgementOutput output = new JudgementOutput(judgement, format);
    output.tell("The working tree", failures);
    output.print();
    if (judgement.hasNothingToJudge())
      Main.ERR.println(
          "swiftmark: Nothing was compared. The baseline has no figure for what was measured.");
    return ExitStatus.of(judgement, false);
  }

  /** An update takes every option of a check but its format. */
  private List<String> typedAsAnUpdate() throws IOException {
    List<String> words =
        new ArrayList<>(command.root().commandLine().getParseResult().originalArgs());
    words.set(words.indexOf("check"), "update");
    words.removeIf(word -> word.startsWith("--format="));
    for (int at = words.indexOf("--format"); at >= 0; at = words.indexOf("--format"))
      words.subList(at, at + 2).clear();
    return Command.of(words, ProgramOptions.inPlaceOfRedirection()).words();
  }
}
