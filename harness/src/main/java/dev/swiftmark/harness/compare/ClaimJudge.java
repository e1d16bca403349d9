package dev.swiftmark.harness.compare;

import static java.util.Objects.requireNonNullElse;

import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.Claim.Figure;
import dev.swiftmark.harness.results.Claim.Variant;
import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.UserError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says whether a claim held, by the rules that judge a comparison. */
public final class ClaimJudge {
  /** Where variants are set against each other. What all of them pin is null. */
  private record Setting(
      String toolchain,
      @Nullable String target,
      @Nullable String runner,
      @Nullable String optimization) {}

  /** The verdict on one variant. */
  private record Part(Claim.Verdict verdict, Figure figure, @Nullable String reason) {}

  private final Claim claim;
  private final Metric metric;
  private final List<Result> results;

  private ClaimJudge(Claim claim, List<Result> all) {
    this.claim = claim;
    metric = Metric.named(claim.metric());
    results =
        all.stream()
            .filter(result -> claim.variants().stream().anyMatch(each -> isOfProgram(result, each)))
            .toList();
  }

  /** The claim with a finding for each toolchain, target and level that has all its programs. */
  public static Claim judge(Claim claim, List<Result> results) {
    ClaimJudge judge = new ClaimJudge(claim, results);
    return claim.with(judge.settings().map(judge::finding).toList());
  }

  /** Those that can show a claim about this one. On a board, instructions stand for time. */
  public static List<Metric> showing(Metric metric) {
    boolean duration = List.of(Metric.TIME, Metric.WALL, Metric.CPU).contains(metric);
    return duration ? List.of(metric, Metric.INSTRUCTIONS) : List.of(metric);
  }

  private Stream<Setting> settings() {
    boolean targetsPinned = claim.variants().stream().allMatch(each -> each.target() != null);
    boolean levelsPinned = claim.variants().stream().allMatch(each -> each.optimization() != null);
    return results.stream()
        .map(
            result ->
                new Setting(
                    result.toolchain(),
                    targetsPinned ? null : result.target(),
                    targetsPinned ? null : result.runner(),
                    levelsPinned ? null : result.optimization()))
        .distinct()
        .filter(
            setting -> claim.variants().stream().allMatch(each -> !near(each, setting).isEmpty()));
  }

  /** The results of the variant's program in that setting, whatever it pins. */
  private List<Result> near(Variant variant, Setting setting) {
    return results.stream()
        .filter(result -> isOfProgram(result, variant))
        .filter(result -> result.toolchain().equals(setting.toolchain()))
        .filter(
            result ->
                variant.target() != null
                    || (result.target().equals(setting.target())
                        && result.runner().equals(setting.runner())))
        .filter(
            result ->
                variant.optimization() != null
                    || result.optimization().equals(setting.optimization()))
        .toList();
  }

  private static boolean isOfProgram(Result result, Variant variant) {
    return (result.benchmark() + "/").startsWith(variant.program() + "/");
  }

  private Claim.Finding finding(Setting setting) {
    List<Part> parts = new ArrayList<>();
    Result previous = null;
    for (Variant variant : claim.variants()) {
      List<Result> cell =
          near(variant, setting).stream()
              .filter(result -> fits(variant.target(), result.target()))
              .filter(result -> fits(variant.optimization(), result.optimization()))
              .toList();
      Result result = resultOf(variant, cell).orElse(null);
      parts.add(
          result == null
              ? new Part(Claim.Verdict.NOT_MEASURED, Figure.ABSENT, whyAbsent(variant, cell))
              : part(variant, result, previous));
      previous = result;
    }
    Part deciding = Collections.min(parts, Comparator.comparing(Part::verdict));
    return new Claim.Finding(
        setting.toolchain(),
        setting.target(),
        setting.runner(),
        setting.optimization(),
        deciding.verdict(),
        parts.stream().map(Part::figure).toList(),
        deciding.reason());
  }

  private static boolean fits(@Nullable String pinned, String found) {
    return pinned == null || pinned.equals(found);
  }

  private Optional<Result> resultOf(Variant variant, List<Result> cell) {
    List<String> metrics = showing(metric).stream().map(Metric::id).toList();
    return cell.stream()
        .filter(result -> metrics.contains(result.metric()))
        // A program that cannot be built or run has no results for its blocks.
        .filter(
            result ->
                result.benchmark().equals(variant.benchmark())
                    || (result.benchmark().equals(variant.program()) && !result.measured()))
        .min(
            Comparator.comparing((Result result) -> result.status() == Status.UNSUPPORTED)
                .thenComparing(result -> !result.benchmark().equals(variant.benchmark())));
  }

  private String whyAbsent(Variant variant, List<Result> cell) {
    if (cell.isEmpty()) {
      return "It needs"
          + (variant.target() == null ? "" : " --target " + variant.target())
          + (variant.optimization() == null ? "" : " --opt " + variant.optimization())
          + ".";
    }
    List<String> others =
        cell.stream()
            .filter(result -> showing(metric).contains(Metric.named(result.metric())))
            .map(Result::benchmark)
            .toList();
    String absent = "The run has no " + metric.id() + " of " + variant.benchmark();
    return others.isEmpty()
        ? absent + "."
        : absent + "; the nearest is " + UserError.nearest(variant.benchmark(), others) + ".";
  }

  private Part part(Variant variant, Result result, @Nullable Result previous) {
    Judge.Finding change =
        previous != null && previous.measured() && result.measured()
            ? change(previous, result, variant)
            : null;
    Expectation expected = Expectation.parse(variant.expect(), metric);
    Claim.Verdict verdict;
    if (expected instanceof Expectation.Ending ending) verdict = ending.judge(result);
    else if (expected instanceof Expectation.Value value) verdict = value.judge(result);
    else if (change != null) verdict = ((Expectation.Relative) expected).judge(change.verdict());
    // The first is only what the next is set against, and one that is absent answers for itself.
    else verdict = result.measured() ? Claim.Verdict.HELD : Claim.Verdict.NOT_MEASURED;
    String reason = verdict == Claim.Verdict.NOT_MEASURED ? whyNot(result, change) : null;
    return new Part(verdict, figure(result, change == null ? null : change.estimate()), reason);
  }

  private static String whyNot(Result result, Judge.@Nullable Finding change) {
    if (!result.measured()) return result.benchmark() + ": " + result.status() + ".";
    String reason = change == null ? null : change.reason();
    return requireNonNullElse(reason, "The value that is expected has another unit.");
  }

  private static Figure figure(Result result, @Nullable Estimate estimate) {
    Double ratio = null;
    List<Double> interval = null;
    if (estimate != null && estimate.base() > 0) {
      ratio = estimate.ratio();
      if (estimate.low() < estimate.high()) interval = List.of(estimate.low(), estimate.high());
    }
    return new Figure(
        result.status(), result.metric(), result.score(), result.unit(), ratio, interval);
  }

  private Judge.Finding change(Result before, Result after, Variant variant) {
    Optional<String> obstacle = Judge.mismatch(before, after);
    if (obstacle.isPresent()) return Judge.Finding.because(Verdict.NOT_COMPARABLE, obstacle.get());
    boolean sampled = Judge.isSampled(before, after);
    double threshold =
        requireNonNullElse(claim.within(), Thresholds.usual(after.metric(), sampled));
    double alpha = Looks.ERROR_RATE / (claim.variants().size() - 1);
    if (!sampled || !Judge.isTiming(after)) return Judge.unpaired(before, after, threshold, alpha);
    Estimate estimate =
        Estimate.paired(Forks.means(before.samples()), Forks.means(after.samples()), alpha);
    // The forks of one program are interleaved. Those of two are not, so the machine can drift.
    if (!isOfProgram(before, variant)) estimate = estimate.widenedTo(Math.log1p(History.FLOOR));
    return new Judge.Finding(Verdict.of(estimate, threshold), estimate, null);
  }
}
