package dev.swiftmark.harness.compare;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives every verdict, whoever shows it. */
public final class Judge {
  /** How the two runs came about. */
  public sealed interface Sampling {}

  /** Their forks were taken in pairs, so drift fell on both alike. */
  public record Interleaved(Looks looks) implements Sampling {}

  /** They ran at different times, so drift is part of the uncertainty. */
  public record Apart(History history) implements Sampling {}

  private static final String BY_REFERENCE = "The ratios to the reference toolchain are compared.";

  private static final Set<String> TIMINGS =
      Stream.of(Metric.values())
          .filter(Metric::isSampled)
          .map(Metric::id)
          .collect(Collectors.toSet());

  record Finding(Verdict verdict, @Nullable Estimate estimate, @Nullable String reason) {
    static Finding because(Verdict verdict, String reason) {
      return new Finding(verdict, null, reason);
    }
  }

  private final Run base;
  private final Run candidate;
  private final Set<Dimension> compared;
  private final Thresholds thresholds;
  private final Sampling sampling;
  private final Map<List<Object>, Result> bases = new LinkedHashMap<>();
  private final Map<List<Object>, Result> candidates = new LinkedHashMap<>();
  private final double alpha;

  public Judge(
      Run base, Run candidate, Set<Dimension> compared, Thresholds thresholds, Sampling sampling) {
    this.base = base;
    this.candidate = candidate;
    this.compared = compared;
    this.thresholds = thresholds;
    this.sampling = sampling;
    base.results().forEach(result -> bases.put(Dimension.key(result, compared), result));
    candidate.results().forEach(result -> candidates.put(Dimension.key(result, compared), result));
    long sampled =
        candidates.entrySet().stream()
            .filter(
                each ->
                    bases.containsKey(each.getKey())
                        && isSampled(each.getValue(), bases.get(each.getKey())))
            .count();
    long figures =
        Math.max(sampled, sampling instanceof Interleaved live ? live.looks().figures() : 1);
    alpha = Looks.ERROR_RATE / (double) figures;
  }

  /** What changed comes first, and the largest change before the others. */
  public List<Comparison> comparisons() {
    Set<List<Object>> keys = new LinkedHashSet<>(candidates.keySet());
    keys.addAll(bases.keySet());
    return keys.stream()
        .map(key -> compare(bases.get(key), candidates.get(key)))
        .sorted(
            Comparator.comparing(Comparison::verdict)
                .thenComparing(each -> !each.gates())
                .thenComparing(each -> -each.magnitude()))
        .toList();
  }

  private Comparison compare(@Nullable Result before, @Nullable Result after) {
    Result named = requireNonNull(after == null ? before : after);
    Thresholds.Threshold threshold =
        thresholds.of(named.benchmark(), named.target(), named.metric(), isSampled(before, after));
    Finding finding =
        before != null && after != null && before.measured() && after.measured()
            ? measured(before, after, threshold.share())
            : oneSided(before, after);
    Estimate estimate = finding.estimate();
    boolean hasRatio = estimate != null && estimate.base() != 0;
    boolean excused =
        finding.verdict() == Verdict.REGRESSED && !threshold.chosen() && leaksFell(named);
    return new Comparison(
        named.benchmark(),
        named.toolchain(),
        named.target(),
        named.runner(),
        named.optimization(),
        named.metric(),
        BY_REFERENCE.equals(finding.reason()) ? "x reference" : named.unit(),
        named.flags(),
        named.args(),
        estimate != null ? Double.valueOf(estimate.base()) : scoreOf(before),
        estimate != null ? Double.valueOf(estimate.candidate()) : scoreOf(after),
        estimate != null && hasRatio ? estimate.ratio() : null,
        estimate != null && hasRatio ? List.of(estimate.low(), estimate.high()) : List.of(),
        finding.verdict(),
        finding.verdict() == Verdict.MISSING
            || (finding.verdict() == Verdict.REGRESSED && threshold.gates() && !excused),
        threshold.share(),
        estimate != null && isPaired(named) ? named.samples().size() : null,
        sourceChanged(named.benchmark()),
        excused ? "Leaks fell, and mending a leak adds retains." : finding.reason());
  }

  private Finding oneSided(@Nullable Result before, @Nullable Result after) {
    boolean had = before != null && before.measured();
    if (after != null && after.failed()) {
      boolean failedBefore = before != null && before.failed();
      if (failedBefore)
        return Finding.because(
            Verdict.NOT_COMPARABLE, "Both sides fail. The candidate: " + after.reason());
      return Finding.because(Verdict.MISSING, "The candidate newly fails: " + after.reason());
    }
    if (before != null && before.failed() && after != null && after.measured()) {
      return Finding.because(Verdict.NEW, "Fixed. The base failed: " + before.reason());
    }
    boolean has = after != null && after.measured();
    Result lacking = after == null || has ? before : after;
    String why = lacking == null || lacking.reason() == null ? "" : " " + lacking.reason();
    // Targets differ in what can be measured on them, and that is no loss.
    if (had == has || compared.contains(Dimension.TARGET))
      return Finding.because(Verdict.NOT_COMPARABLE, "It was not measured on both sides." + why);
    return had
        ? Finding.because(Verdict.MISSING, "The candidate has no such result." + why)
        : Finding.because(Verdict.NEW, "The base has no such result." + why);
  }

  private Finding measured(Result before, Result after, double threshold) {
    // The reference is built from the same source, so it would hide a change to that.
    Optional<Estimate> byReference =
        References.between(before, after).filter(unused -> !sourceChanged(after.benchmark()));
    if (byReference.isPresent())
      return new Finding(Verdict.of(byReference.get(), threshold), byReference.get(), BY_REFERENCE);
    Optional<String> obstacle = obstacle(before, after);
    if (obstacle.isPresent()) return Finding.because(Verdict.NOT_COMPARABLE, obstacle.get());
    if (sampling instanceof Interleaved live && isPaired(after)) {
      Estimate estimate =
          live.looks().estimate(Forks.means(before.samples()), Forks.means(after.samples()));
      return new Finding(Verdict.of(estimate, threshold), estimate, null);
    }
    Finding finding = unpaired(before, after, threshold, alpha);
    boolean drifts = isTiming(after) && isSampled(before, after) && before.value() > 0;
    if (!(sampling instanceof Apart apart) || !drifts) return finding;
    OptionalDouble drift = apart.history().drift(before, alpha);
    Estimate estimate =
        requireNonNull(finding.estimate()).widenedTo(drift.orElse(Math.log1p(History.FLOOR)));
    return new Finding(
        Verdict.of(estimate, threshold),
        estimate,
        drift.isPresent()
            ? "Drift between runs is taken from the history."
            : "Without a history, 10% is allowed for drift between runs.");
  }

  /** For exact figures, and for sampled ones whose forks were not taken in pairs. */
  static Finding unpaired(Result before, Result after, double threshold, double alpha) {
    if (!isSampled(before, after)) return exact(before.value(), after.value(), threshold);
    double[] first = Forks.means(before.samples());
    double[] second = Forks.means(after.samples());
    if (before.value() <= 0) {
      // There is no ratio, so the question is whether every fork of the candidate is above the
      // base.
      boolean rose =
          Arrays.stream(second).min().orElse(after.value())
              > Arrays.stream(first).max().orElse(before.value());
      return new Finding(
          rose ? Verdict.REGRESSED : Verdict.INCONCLUSIVE,
          new Estimate(0, after.value(), 0, 0),
          null);
    }
    Estimate estimate = Estimate.unpaired(before.value(), first, after.value(), second, alpha);
    return new Finding(Verdict.of(estimate, threshold), estimate, null);
  }

  private static Finding exact(double before, double after, double threshold) {
    double allowed = Math.abs(before) * threshold;
    Verdict verdict =
        after - before > allowed
            ? Verdict.REGRESSED
            : before - after > allowed ? Verdict.IMPROVED : Verdict.UNCHANGED;
    return new Finding(verdict, new Estimate(before, after, after / before, after / before), null);
  }

  /** Why two figures cannot be set against each other, however they were taken. */
  static Optional<String> mismatch(Result before, Result after) {
    if (!before.unit().equals(after.unit()))
      return Optional.of("The units differ: " + before.unit() + " and " + after.unit() + ".");
    if (isAmortizedDifferently(before, after)) {
      return Optional.of(
          "The block's operations differ from each other, and the sides were counted over different"
              + " numbers of them. Make the block quicker, or its operations alike.");
    }
    return Optional.empty();
  }

  private Optional<String> obstacle(Result before, Result after) {
    Optional<String> mismatch = mismatch(before, after);
    if (mismatch.isPresent() || sampling instanceof Interleaved) return mismatch;
    if (isTiming(after) && isSampled(before, after)) {
      String first = describe(base, before.machine());
      String second = describe(candidate, after.machine());
      if (!first.equals(second))
        return Optional.of("The machines differ: " + first + ", and " + second + ".");
    }
    boolean alike = compared.contains(Dimension.TARGET) || methodOf(before).equals(methodOf(after));
    return alike
        ? Optional.empty()
        : Optional.of("The methods differ: " + methodOf(before) + ", and " + methodOf(after) + ".");
  }

  /**
   * A slow block is counted over fewer operations, and a cost such as an array's growth is then
   * shared by fewer.
   */
  private static boolean isAmortizedDifferently(Result before, Result after) {
    boolean fractions =
        Stream.of(before, after).allMatch(result -> result.value() != Math.rint(result.value()));
    boolean sameOperations =
        String.valueOf(before.details().get("operations"))
            .equals(String.valueOf(after.details().get("operations")));
    return fractions && !sameOperations && !after.metric().equals(Metric.INSTRUCTIONS.id());
  }

  static String describe(Run run, String machine) {
    return run.machines().stream()
        .filter(each -> each.id().equals(machine))
        .map(Machine::description)
        .findFirst()
        .orElse("machine " + machine);
  }

  /** What follows a semicolon, such as a runtime's version, is part of what is compared. */
  public static String methodOf(Result result) {
    return String.valueOf(result.method()).replaceFirst(";.*", "");
  }

  private boolean leaksFell(Result result) {
    if (!result.metric().equals(Metric.RETAINS.id())) return false;
    List<Object> key = new ArrayList<>(Dimension.key(result, compared));
    key.set(1, Metric.LEAKS.id());
    Double before = scoreOf(bases.get(key));
    Double after = scoreOf(candidates.get(key));
    return before != null && after != null && after < before;
  }

  private boolean sourceChanged(String benchmark) {
    Optional<String> before = base.source().hashOf(benchmark);
    Optional<String> after = candidate.source().hashOf(benchmark);
    return before.isPresent() && after.isPresent() && !before.equals(after);
  }

  private boolean isPaired(Result result) {
    return sampling instanceof Interleaved && isTiming(result) && result.error() != null;
  }

  /** As opposed to a count, which can be noisy but does not depend on the machine. */
  public static boolean isTiming(Result result) {
    return isTiming(result.metric());
  }

  static boolean isTiming(String metric) {
    return TIMINGS.contains(metric);
  }

  static boolean isSampled(@Nullable Result one, @Nullable Result other) {
    return (one != null && one.error() != null) || (other != null && other.error() != null);
  }

  private static @Nullable Double scoreOf(@Nullable Result result) {
    return result == null ? null : result.score();
  }
}
