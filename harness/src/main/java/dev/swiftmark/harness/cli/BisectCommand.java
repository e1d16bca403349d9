package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.compare.Bisection;
import dev.swiftmark.harness.compare.Bisection.Finding;
import dev.swiftmark.harness.compare.Comparison;
import dev.swiftmark.harness.compare.Outcome;
import dev.swiftmark.harness.compare.Verdict;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.report.Table;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description =
        "Find the first commit or toolchain with which a metric regressed, and explain the change.",
    sortOptions = false,
    footer =
        "%nGOOD and BAD are two commits, or two of swift.org's releases or snapshots. Write git=REF"
            + " or toolchain=SELECTOR where that is unclear.")
final class BisectCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "GOOD", description = "One from before the regression.")
  private String good = "";

  @Parameters(index = "1", paramLabel = "BAD", description = "One that has it.")
  private String bad = "";

  @Parameters(index = "2..*", paramLabel = "WHAT", description = PlanOptions.WHAT)
  private List<String> what = new ArrayList<>();

  @Mixin private VerdictOptions verdictOptions;
  @Mixin private PlanOptions planOptions;
  @Mixin private OutputOptions output;
  @Mixin private Workspace.Options workspaceOptions;

  private final List<String> programArguments;

  BisectCommand(List<String> programArguments) {
    this.programArguments = programArguments;
  }

  @Override
  public Integer call() throws IOException {
    Workspace workspace = workspaceOptions.open();
    Settings settings = Settings.in(Workspace.HERE);
    boolean json = output.format(settings, List.of("text", "json")).equals("json");
    if (planOptions.matrix(settings.withoutDefaults(), what, programArguments).metrics.isEmpty())
      throw new UserError("Name what regressed, such as --metric retains.");
    Suspects suspects = Suspects.between(good, bad, workspace);
    Search search = new Search(suspects, workspace, settings);
    Bisection found = search.run();
    Suspects.Suspect first = suspects.get(found.firstBad());
    Suspects.Suspect last = suspects.get(found.lastGood());
    Judged judged = search.compare(last, first, true);
    Outcome change =
        new Outcome(
            last.side(),
            first.side(),
            true,
            judged.comparisons(),
            List.of(),
            false,
            judged.changes());
    List<Suspects.Suspect> skipped = suspects.all().subList(found.lastGood() + 1, found.firstBad());
    Main.OUT.print(
        json
            ? Json.write(new Answer(first, last, skipped, change), 3)
            : headline(first, skipped) + "\n" + ComparisonReport.account(change));
    return ExitStatus.FINE;
  }

  /**
   * @param skipped those between the two, any of which may be the first bad one
   */
  record Answer(
      Suspects.Suspect firstBad,
      Suspects.Suspect lastGood,
      List<Suspects.Suspect> skipped,
      Outcome change) {}

  private static String headline(Suspects.Suspect first, List<Suspects.Suspect> skipped) {
    Table table = new Table(2).add("First bad:", first.description());
    skipped.forEach(each -> table.add("Or this, which was skipped:", each.description()));
    return table.toString();
  }

  private final class Search {
    private final Suspects suspects;
    private final Workspace workspace;
    private final Settings settings;
    private final Set<List<Object>> regressed = new HashSet<>();

    Search(Suspects suspects, Workspace workspace, Settings settings) {
      this.suspects = suspects;
      this.workspace = workspace;
      this.settings = settings;
    }

    Bisection run() throws IOException {
      int length = suspects.all().size();
      List<Comparison> ends =
          compare(suspects.get(0), suspects.get(length - 1), false).comparisons();
      ends.stream()
          .filter(each -> each.verdict() == Verdict.REGRESSED)
          .forEach(each -> regressed.add(key(each)));
      if (regressed.isEmpty()) {
        Outcome outcome = new Outcome(good, bad, true, ends, List.of(), false, List.of());
        throw new UserError(
            (outcome.comparedAnything()
                    ? "Nothing regressed between the two, so there is nothing to find.\n"
                    : "The two cannot be compared. Name ends that both build and run.\n")
                + ComparisonReport.account(outcome).strip());
      }
      return Bisection.of(
          length,
          index -> {
            Finding finding = test(suspects.get(index));
            workspace
                .console()
                .say(
                    new Table(2)
                        .add(
                            finding.name().toLowerCase(Locale.ROOT),
                            suspects.get(index).description())
                        .toString()
                        .strip());
            return finding;
          });
    }

    /** Against the good end, on the series that regressed at the bad one. */
    private Finding test(Suspects.Suspect suspect) throws IOException {
      List<Verdict> verdicts;
      try {
        verdicts =
            compare(suspects.get(0), suspect, false).comparisons().stream()
                .filter(each -> regressed.contains(key(each)))
                .map(Comparison::verdict)
                .toList();
      } catch (UserError cannotBeHad) {
        workspace.console().say(cannotBeHad.getMessage());
        return Finding.SKIPPED;
      }
      if (verdicts.contains(Verdict.REGRESSED)) return Finding.BAD;
      return !verdicts.isEmpty()
              && Set.of(Verdict.UNCHANGED, Verdict.IMPROVED).containsAll(verdicts)
          ? Finding.GOOD
          : Finding.SKIPPED;
    }

    private List<Object> key(Comparison each) {
      return List.of(
          each.benchmark(), each.metric(), each.target(), each.runner(), each.optimization());
    }

    Judged compare(Suspects.Suspect base, Suspects.Suspect candidate, boolean explain)
        throws IOException {
      RunFiles files = output.runFiles(settings);
      return new LiveComparison(
              workspace,
              planOptions.machine(settings),
              verdictOptions.thresholds(settings),
              verdictOptions.patience(settings),
              explain)
          .of(
              Side.parse("base", base.side(), files),
              Side.parse("candidate", candidate.side(), files),
              () -> planOptions.matrix(settings, what, programArguments));
    }
  }
}
