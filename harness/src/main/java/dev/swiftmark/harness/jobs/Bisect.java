package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Bisection;
import dev.swiftmark.harness.compare.Bisection.Finding;
import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.report.Paint;
import dev.swiftmark.harness.report.Table;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the first commit or toolchain with which a series regressed. */
public final class Bisect {
  /** Those that were skipped lie between the two, and any of them may be the first bad one. */
  public record Answer(
      Suspects.Suspect firstBad,
      Suspects.Suspect lastGood,
      List<Suspects.Suspect> skipped,
      Judgement change) {}

  private final Suspects suspects;
  private final Workspace workspace;
  private final Settings settings;
  private final SidePlanner planner;
  private final Set<Series> regressed = new HashSet<>();

  private Bisect(Suspects suspects, Workspace workspace, Settings settings) {
    this.suspects = suspects;
    this.workspace = workspace;
    this.settings = settings;
    planner = new SidePlanner(workspace, settings);
  }

  public static Answer between(String good, String bad, Workspace workspace, Settings settings)
      throws IOException {
    List<Metric> named = settings.onlyTyped().request().measures().metrics();
    if (named.isEmpty())
      throw new UserError("Name what regressed, such as --metric instructions or retains.");
    Suspects suspects = Suspects.between(good, bad, workspace);
    Bisect bisect = new Bisect(suspects, workspace, settings);
    bisect.compareTheEnds(good, bad, named);
    Bisection found =
        Bisection.of(suspects.all().size(), index -> bisect.told(suspects.get(index)));
    Suspects.Suspect first = suspects.get(found.firstBad());
    Suspects.Suspect last = suspects.get(found.lastGood());
    Compared judged = bisect.compare(last, first, true);
    return new Answer(
        first,
        last,
        suspects.all().subList(found.lastGood() + 1, found.firstBad()),
        Judgement.of(last.side(), first.side(), true, judged.comparisons())
            .with(null, judged.changes()));
  }

  private void compareTheEnds(String good, String bad, List<Metric> named) throws IOException {
    if (named.stream().anyMatch(Metric::followsInstructions))
      measureOnly(Stream.concat(named.stream(), Stream.of(Metric.INSTRUCTIONS)));
    Compared both = compare(suspects.get(0), suspects.get(suspects.all().size() - 1), false);
    both.notes().forEach(workspace.console()::say);
    List<Comparison> ends = both.comparisons();
    List<Comparison> followed = toFollow(ends, named);
    followed.forEach(each -> regressed.add(key(each)));
    measureOnly(followed.stream().map(Comparison::metric));
    if (followed.stream().anyMatch(each -> !named.contains(each.metric())))
      workspace.console().say("The instructions rose with the time, so the search follows them.");
    if (!regressed.isEmpty()) return;

    throw new UserError(
        (Gate.comparedAnything(ends)
                ? "Nothing regressed between the two, so there is nothing to find.\n"
                : "The two cannot be compared. Name ends that both build and run.\n")
            + ComparisonReport.of(Judgement.of(good, bad, true, ends)).account(Paint.NONE).strip());
  }

  private void measureOnly(Stream<Metric> metrics) {
    settings.typed("metric", metrics.map(Metric::id).distinct().toList());
  }

  /**
   * What regressed of the named metrics, with instructions in place of a timing that they explain.
   */
  static List<Comparison> toFollow(List<Comparison> ends, List<Metric> named) {
    Map<Series, Comparison> risen = new HashMap<>();
    for (Comparison each : ends)
      if (each.verdict() == Verdict.REGRESSED) risen.put(each.series(), each);
    List<Comparison> followed = new ArrayList<>();
    for (Comparison each : ends) {
      if (!named.contains(each.metric())) continue;
      Comparison instructions = risen.get(each.series().with(Metric.INSTRUCTIONS));
      if (instructions != null && explains(instructions, each)) followed.add(instructions);
      else if (each.verdict() == Verdict.REGRESSED) followed.add(each);
    }
    return followed;
  }

  /** A small rise in instructions is not the cause of a large one in time, such as a new wait. */
  private static boolean explains(Comparison instructions, Comparison timing) {
    if (!timing.metric().followsInstructions()) return false;
    return timing.verdict() == Verdict.INCONCLUSIVE
        || (timing.verdict() == Verdict.REGRESSED
            && 2 * instructions.magnitude() >= timing.magnitude());
  }

  private Finding told(Suspects.Suspect suspect) throws IOException {
    Finding finding;
    String why = "";
    try {
      finding = test(suspect);
    } catch (UserError cannotBeHad) {
      finding = Finding.SKIPPED;
      why = " (" + String.valueOf(cannotBeHad.getMessage()).lines().findFirst().orElse("") + ")";
    }
    workspace
        .console()
        .say(
            new Table(2)
                .add(finding.name().toLowerCase(Locale.ROOT), suspect.description() + why)
                .toString()
                .strip());
    return finding;
  }

  /** Against the good end, on the series that regressed at the bad one. */
  private Finding test(Suspects.Suspect suspect) throws IOException {
    List<Verdict> verdicts =
        compare(suspects.get(0), suspect, false).comparisons().stream()
            .filter(each -> regressed.contains(key(each)))
            .map(Comparison::verdict)
            .toList();

    if (verdicts.contains(Verdict.REGRESSED)) return Finding.BAD;
    return !verdicts.isEmpty() && Set.of(Verdict.UNCHANGED, Verdict.IMPROVED).containsAll(verdicts)
        ? Finding.GOOD
        : Finding.SKIPPED;
  }

  /** A commit from before a rename has the series under its old name. */
  private Series key(Comparison each) {
    return each.series()
        .of(settings.rules().renames().apply(each.benchmark()), null)
        .key(Set.of(Dimension.TOOLCHAIN));
  }

  private Compared compare(Suspects.Suspect base, Suspects.Suspect candidate, boolean explain)
      throws IOException {
    RunFiles files = settings.runFiles();
    return new LiveComparison(workspace.withoutProgressLines(), settings, explain)
        .of(
            Side.parse("base", base.side(), files),
            Side.parse("candidate", candidate.side(), files),
            planner);
  }
}
