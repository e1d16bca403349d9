package dev.swiftmark.harness.compare;

import static java.util.Objects.requireNonNullElse;

import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.Claim.Variant;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.UserError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says whether a claim held, by the rules that judge a comparison. */
public final class ClaimJudge {
  /** Where variants are set against each other. A part is null if every variant names its own. */
  private record Setting(
      String toolchain,
      @Nullable String target,
      @Nullable String runner,
      @Nullable String optimization) {}

  /** The verdict on one variant. */
  private record Part(Claim.Standing verdict, Claim.Score figure, @Nullable String reason) {}

  /** A difference in size below this can come from the linker's tables alone. */
  private static final int SLIGHT_BYTES = 4096;

  private final Claim claim;
  private final Metric metric;
  private final List<Result> results;

  private ClaimJudge(Claim claim, List<Result> all) {
    this.claim = claim;
    metric = claim.metric();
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

  /** The metrics that can decide a claim about this one. On a board, instructions replace time. */
  public static List<Metric> showing(Metric metric) {
    return metric.followsInstructions() ? List.of(metric, Metric.INSTRUCTIONS) : List.of(metric);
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
                    levelsPinned ? null : result.configuration().level()))
        .distinct()
        .filter(
            setting -> claim.variants().stream().allMatch(each -> !near(each, setting).isEmpty()));
  }

  /** The results of the variant's program there, at any target or level that the variant sets. */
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
                    || result.configuration().level().equals(setting.optimization()))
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
              .filter(result -> fits(variant.optimization(), result.configuration().level()))
              .toList();
      Result result = resultOf(variant, cell).orElse(null);
      parts.add(
          result == null
              ? new Part(Claim.Standing.NOT_MEASURED, Claim.Score.ABSENT, whyAbsent(variant, cell))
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
    List<Metric> metrics = showing(metric);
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
            .filter(result -> showing(metric).contains(result.metric()))
            .map(Result::benchmark)
            .toList();
    String absent = "The run has no " + metric.id() + " of " + variant.benchmark();
    return others.isEmpty()
        ? absent + "."
        : absent + "; the nearest is " + UserError.nearest(variant.benchmark(), others) + ".";
  }

  private Part part(Variant variant, Result result, @Nullable Result previous) {
    Assessment change =
        previous != null && previous.measured() && result.measured()
            ? change(previous, result, variant)
            : null;
    Expectation expected = Expectation.parse(variant.expect(), metric);
    Claim.Standing verdict;
    if (expected instanceof Expectation.Ending ending) verdict = ending.judge(result);
    else if (expected instanceof Expectation.Value value) verdict = value.judge(result);
    else if (change != null) verdict = ((Expectation.Relative) expected).judge(change.verdict());
    // The first variant is only what the next is set against, and an absent one answers for itself.
    else if (previous == null && result.measured()) verdict = Claim.Standing.HELD;
    else verdict = Claim.Standing.NOT_MEASURED;
    boolean restsOnPrevious = expected instanceof Expectation.Relative && result.measured();
    Result lacking = restsOnPrevious && previous != null ? previous : result;
    String reason = verdict == Claim.Standing.NOT_MEASURED ? whyNot(lacking, change) : null;
    return new Part(verdict, figure(result, change == null ? null : change.interval()), reason);
  }

  private static String whyNot(Result result, @Nullable Assessment change) {
    if (!result.measured()) return result.benchmark() + ": " + result.status() + ".";
    String reason = change == null ? null : change.reason();
    return requireNonNullElse(reason, "The value that is expected has another unit.");
  }

  private static Claim.Score figure(Result result, @Nullable Interval estimate) {
    Double ratio = null;
    List<Double> interval = null;
    if (estimate != null && estimate.base() > 0) {
      ratio = estimate.ratio();
      if (estimate.low() < estimate.high()) interval = List.of(estimate.low(), estimate.high());
    }
    return new Claim.Score(
        result.status(), result.metric(), result.score(), result.unit(), ratio, interval);
  }

  private Assessment change(Result before, Result after, Variant variant) {
    if (before.unit() != after.unit()) return Assessment.ofOtherUnits(before, after);
    Tolerance threshold =
        Tolerance.relative(
            requireNonNullElse(
                claim.within(), after.metric().threshold(before.isSampled() || after.isSampled())));
    double alpha = StoppingRule.ERROR_RATE / (claim.variants().size() - 1);
    if (!before.isTiming() || !after.isTiming()) {
      Assessment whole = UntimedFigures.untimed(before, after, threshold, alpha);
      Interval found = whole.interval();
      boolean slight =
          whole.verdict() == Verdict.UNCHANGED
              || (found != null && Math.abs(found.candidate() - found.base()) < SLIGHT_BYTES);
      return slight ? byOwnBytes(before, after, threshold).orElse(whole) : whole;
    }
    Interval interval = Estimates.paired(before.figure().values(), after.figure().values(), alpha);
    // Only the forks of one round are taken in turns. Between others, the machine can drift.
    boolean inTurns =
        isOfProgram(before, variant)
            && before.detail(Result.Detail.ROUND).equals(after.detail(Result.Detail.ROUND));
    return inTurns
        ? Assessment.sampled(interval, threshold, Comparison.Basis.IN_TURNS, 0)
        : Assessment.sampled(
            interval.widenedTo(History.ASSUMED_DRIFT), threshold, Comparison.Basis.APART, 0);
  }

  /**
   * The runtime and the linker's tables, which both variants have, would swamp a slight difference.
   */
  private static Optional<Assessment> byOwnBytes(Result before, Result after, Tolerance threshold) {
    OptionalLong first = before.detail(Result.Detail.OWN);
    OptionalLong second = after.detail(Result.Detail.OWN);
    if (first.isEmpty() || second.isEmpty() || !before.target().equals(after.target()))
      return Optional.empty();
    return Optional.of(
        Assessment.exact((double) first.getAsLong(), (double) second.getAsLong(), threshold));
  }
}
