package dev.swiftmark.harness.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.SourceParts;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the verdict on each series of two runs. {@link Gate} then says what they come to. */
public final class Judge {
  /** How the two runs came about. */
  public sealed interface Sampling {}

  /** Their forks were taken in pairs, so drift fell on both alike. */
  public record InTurns(StoppingRule rule) implements Sampling {}

  /** They ran at different times, so drift is part of the uncertainty. */
  public record Apart(History history) implements Sampling {}

  /** An inconclusive figure passes if its interval rules out that it got worse by this share. */
  private static final double LARGEST_UNSEEN_LOSS = 0.25;

  /** Neither equal bytes nor equal instructions vouch for a figure that rose to this multiple. */
  private static final double BEYOND_DOUBT = 2;

  /** A weak reference costs a retain at each use, where the strong one that leaked cost none. */
  private static final int RETAINS_PER_MENDED_LEAK = 10;

  private final Run base;
  private final Run candidate;
  private final Pairing pairing;
  private final Thresholds thresholds;
  private final Sampling sampling;
  private final Map<Series, Result> bases = new LinkedHashMap<>();
  private final Map<Series, Result> candidates = new LinkedHashMap<>();
  private final Remarks remarks;

  /** The chance that one interval may miss. All sampled figures share the error rate equally. */
  private final double alpha;

  public Judge(Run base, Run candidate, Pairing pairing, Thresholds thresholds, Sampling sampling) {
    this.base = base;
    this.candidate = candidate;
    this.pairing = pairing;
    this.thresholds = thresholds;
    this.sampling = sampling;
    remarks = new Remarks(base, candidate);
    base.results().forEach(result -> bases.put(pairing.keyOfBase(result.series()), result));
    candidate
        .results()
        .forEach(result -> candidates.put(pairing.keyOfCandidate(result.series()), result));
    long sampled =
        candidates.entrySet().stream()
            .filter(
                each ->
                    bases.containsKey(each.getKey())
                        && isSampled(each.getValue(), bases.get(each.getKey())))
            .count();
    alpha = StoppingRule.ERROR_RATE / (double) Math.max(1, sampled);
  }

  /** What changed comes first, and the largest change before the others. */
  public List<Comparison> comparisons() {
    Set<Series> keys = new LinkedHashSet<>(candidates.keySet());
    keys.addAll(bases.keySet());
    keys.removeIf(key -> !candidates.containsKey(key) && pairing.wasRemoved(key));
    return keys.stream()
        .map(this::compare)
        .sorted(
            Comparator.comparing(Comparison::verdict)
                .thenComparing(each -> !each.gates() && !each.undecided())
                .thenComparing(each -> -each.magnitude()))
        .toList();
  }

  /** The base's result that a series of the candidate is set against. */
  public Optional<Result> baseOf(Series series) {
    return Optional.ofNullable(bases.get(pairing.keyOfCandidate(series)));
  }

  /** Whether the candidate's figure is too far above the base's for anything to vouch for it. */
  public static boolean roseBeyondDoubt(double base, double candidate) {
    return candidate > base && candidate >= BEYOND_DOUBT * base;
  }

  private Comparison compare(Series key) {
    Result before = bases.get(key);
    Result after = candidates.get(key);
    Result named = requireNonNull(after == null ? before : after);
    Thresholds.Threshold threshold = thresholdOf(key);
    Tolerance tolerance = threshold.tolerance();
    Assessment assessment =
        before != null && after != null && before.measured() && after.measured()
            ? assess(before, after, tolerance)
            : AbsentFigures.assess(before, after, comparesTargets());
    boolean excused = !threshold.chosen() && mendsALeak(key, assessment);
    Interval found = assessment.interval();
    boolean hasRatio = found != null && found.base() != 0;
    double share = shareOf(tolerance, assessment, before);
    return new Comparison(
        named.series(),
        assessment.basis() == Comparison.Basis.REFERENCE ? Unit.TIMES_REFERENCE : named.unit(),
        found != null ? Double.valueOf(found.base()) : scoreOf(before),
        found != null ? Double.valueOf(found.candidate()) : scoreOf(after),
        found != null && hasRatio ? found.ratio() : null,
        found != null && hasRatio ? List.of(found.low(), found.high()) : List.of(),
        found,
        assessment.verdict(),
        assessment.verdict() == Verdict.MISSING
            || (assessment.verdict() == Verdict.REGRESSED && threshold.gates() && !excused),
        threshold.gates() && !isJudged(assessment, share, named.prefersLarger()),
        share,
        tolerance.amount().isPresent() ? tolerance.amount().getAsDouble() : null,
        assessment.basis(),
        assessment.pairs() == 0 ? null : assessment.pairs(),
        before != null && after != null && sourceChanged(before, after),
        before != null && after != null ? editBetween(before, after) : null,
        before != null && after != null ? remarks.on(before, after) : List.of(),
        excused ? "Leaks fell, and mending a leak adds a few retains." : assessment.reason());
  }

  private Thresholds.Threshold thresholdOf(Series key) {
    Result before = bases.get(key);
    Result after = candidates.get(key);
    Result named = requireNonNull(after == null ? before : after);
    return thresholds.of(named.series(), named.unit(), isSampled(before, after), named.details());
  }

  private Assessment assess(Result before, Result after, Tolerance tolerance) {
    Assessment figures =
        UntimedFigures.withLeaksInDoubt(
            byTheirFigures(before, after, tolerance), before, after, tolerance);
    Assessment vouched = vouchedFor(figures, before, after, shareOf(tolerance, figures, before));
    return after.prefersLarger() ? vouched.reversed() : vouched;
  }

  /**
   * Ratios to the reference toolchain are in no unit, so there an amount is a share of the score.
   */
  private static double shareOf(
      Tolerance tolerance, Assessment assessment, @Nullable Result before) {
    Interval found = assessment.interval();
    if (found == null
        || (found.base() == 0 && assessment.basis() == Comparison.Basis.EXACT)
        || assessment.basis() == Comparison.Basis.REFERENCE)
      return tolerance.shareOf(requireNonNullElse(scoreOf(before), 0.0));
    return tolerance.shareIn(found);
  }

  /** An inconclusive figure is judged only if a large change for the worse is ruled out. */
  private static boolean isJudged(Assessment assessment, double threshold, boolean prefersLarger) {
    if (assessment.unjudged()) return false;
    if (assessment.verdict() != Verdict.INCONCLUSIVE
        || assessment.basis() == Comparison.Basis.INSTRUCTIONS) return true;
    Interval found = requireNonNull(assessment.interval());
    double allowed = Math.max(LARGEST_UNSEEN_LOSS, threshold);
    return prefersLarger ? found.low() > 1 - allowed : found.high() < 1 + allowed;
  }

  private Assessment byTheirFigures(Result before, Result after, Tolerance threshold) {
    if (before.unit() != after.unit()) {
      Assessment unlike = Assessment.ofOtherUnits(before, after);
      return comparesTargets()
          ? Assessment.without(Verdict.NOT_COMPARABLE, requireNonNull(unlike.reason()))
          : unlike;
    }
    if (comparesTargets() && InstructionSets.differ(before, after))
      return Assessment.without(
          Verdict.NOT_COMPARABLE,
          "The instruction sets differ: %s and %s."
              .formatted(InstructionSets.of(before), InstructionSets.of(after)));
    if (sampling instanceof Apart apart) return apart(before, after, threshold, apart.history());
    // Instructions that vary are not taken in pairs, since no drift falls on them.
    if (!isSampled(before, after)
        || after.metric() == Metric.INSTRUCTIONS
        || after.metric().kind() == Metric.Kind.USAGE)
      return UntimedFigures.untimed(before, after, threshold, alpha);
    Interval interval =
        ((InTurns) sampling).rule().interval(before.figure().values(), after.figure().values());
    return Assessment.sampled(
        interval,
        threshold,
        Comparison.Basis.IN_TURNS,
        Math.max(before.samples().size(), after.samples().size()));
  }

  /** For stored runs, by the best evidence first: measuring again, the reference, the history. */
  private Assessment apart(Result before, Result after, Tolerance threshold, History history) {
    for (Result.InTurns again : after.inTurns()) {
      if (!again.run().equals(base.id())) continue;
      Interval found = again.found();
      // Counts that vary are not taken in pairs either, and their interval still holds.
      Assessment assessment =
          again.pairs() == 0 && found.low() == found.high()
              ? Assessment.exact(found.base(), found.candidate(), threshold)
              : Assessment.sampled(found, threshold, Comparison.Basis.IN_TURNS, again.pairs());
      return assessment.because("The base was built again, and the two were measured in turns.");
    }
    if (!comparesTargets() && !before.methodName().equals(after.methodName()))
      return Assessment.unjudged(
          "The methods differ: " + before.methodName() + ", and " + after.methodName() + ".");
    if (!before.isTiming() && !after.isTiming())
      return UntimedFigures.untimed(before, after, threshold, alpha);

    Machine first = base.machineOf(before);
    Machine second = candidate.machineOf(after);
    boolean oneMachine = first.isLike(second);
    Optional<Interval> byReference = References.between(before, after);
    // The reference builds the same source and reads the same data, so it hides a change to those.
    if (byReference.isPresent()
        && !sourceChanged(before, after)
        && !dataChanged(before, after)
        && remarks.gotTheSame(before, after)
        && !(oneMachine && roseBeyondDoubt(before.value(), after.value())))
      return Assessment.sampled(
              byReference.get(),
              Tolerance.relative(threshold.shareOf(before.value())),
              Comparison.Basis.REFERENCE,
              0)
          .because("The ratios to the reference toolchain are compared.");
    if (!oneMachine)
      return Assessment.unjudged(
          "The machines differ: " + first.description() + ", and " + second.description() + ".");

    OptionalDouble drift = history.drift(before, first, alpha);
    Interval interval =
        Estimates.timedApart(before.figure(), after.figure(), alpha)
            .widenedTo(drift.orElse(History.ASSUMED_DRIFT));
    return Assessment.sampled(interval, threshold, Comparison.Basis.APART, 0)
        .because(
            drift.isPresent()
                ? "Drift between runs is taken from the history."
                : "Without a history, 10% is allowed for drift between runs.");
  }

  /** Other evidence settles a sampled figure that drift or noise has left in doubt. */
  private Assessment vouchedFor(
      Assessment assessment, Result before, Result after, double threshold) {
    Interval found = assessment.interval();
    if (!isSampled(before, after)
        || assessment.verdict() == Verdict.UNCHANGED
        || roseBeyondDoubt(before.value(), after.value())
        || (after.prefersLarger() && roseBeyondDoubt(after.value(), before.value()))
        || (found != null && roseBeyondDoubt(1, found.ratio()))) return assessment;
    boolean judged = isJudged(assessment, threshold, after.prefersLarger());
    boolean sameBytes =
        before.ran() != null
            && before.ran().equals(after.ran())
            && remarks.gotTheSame(before, after)
            && before.methodName().equals(after.methodName());
    if (sameBytes && !(judged && sampling instanceof InTurns))
      return assessment.settled(
          Verdict.UNCHANGED,
          Comparison.Basis.SAME_BYTES,
          "A program whose libraries and data are also the same to the byte counts as unchanged.");
    Series instructions = pairing.keyOfCandidate(after.series()).with(Metric.INSTRUCTIONS);
    if (judged || !after.metric().followsInstructions() || !candidates.containsKey(instructions))
      return assessment;
    return canStandInForATiming(instructions)
        ? assessment.settled(
            assessment.verdict(),
            Comparison.Basis.INSTRUCTIONS,
            "A timing that could not be judged is settled by its instructions.")
        : assessment;
  }

  /** Instructions that do not gate must not let a timing pass while they themselves may rise. */
  private boolean canStandInForATiming(Series instructions) {
    Comparison counted = compare(instructions);
    return switch (counted.verdict()) {
      case UNCHANGED, IMPROVED -> true;
      case REGRESSED, INCONCLUSIVE -> thresholdOf(instructions).gates() && !counted.undecided();
      case MISSING, NEW, NOT_COMPARABLE -> false;
    };
  }

  /** Whether a rise in retains is small enough to be the price of the leaks that went. */
  private boolean mendsALeak(Series key, Assessment assessment) {
    if (key.metric() != Metric.RETAINS || assessment.verdict() != Verdict.REGRESSED) return false;
    Double leaked = scoreOf(bases.get(key.with(Metric.LEAKS)));
    Double leaking = scoreOf(candidates.get(key.with(Metric.LEAKS)));
    Interval retains = requireNonNull(assessment.interval());
    return leaked != null
        && leaking != null
        && retains.candidate() - retains.base() <= RETAINS_PER_MENDED_LEAK * (leaked - leaking);
  }

  private boolean comparesTargets() {
    return pairing.compared().contains(Dimension.TARGET);
  }

  private boolean sourceChanged(Result before, Result after) {
    Optional<String> first = base.source().hashOf(before.series());
    Optional<String> second = candidate.source().hashOf(after.series());
    return first.isPresent() && second.isPresent() && !first.equals(second);
  }

  private Comparison.@Nullable Edit editBetween(Result before, Result after) {
    SourceParts first = base.source().parts().get(before.series().program());
    SourceParts second = candidate.source().parts().get(after.series().program());
    return first != null && second != null && sourceChanged(before, after)
        ? first.editTo(second)
        : null;
  }

  private static boolean dataChanged(Result before, Result after) {
    return before.ran() != null
        && after.ran() != null
        && !before.ran().data().equals(after.ran().data());
  }

  private static boolean isSampled(@Nullable Result one, @Nullable Result other) {
    return (one != null && one.isSampled()) || (other != null && other.isSampled());
  }

  private static @Nullable Double scoreOf(@Nullable Result result) {
    return result == null ? null : result.score();
  }
}
