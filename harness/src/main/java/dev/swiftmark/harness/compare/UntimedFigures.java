package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Sets two measured results of one unit against each other, each by what its metric means. */
final class UntimedFigures {
  private UntimedFigures() {}

  /** For sizes, counts and instructions, none of which depends on when it was taken. */
  static Assessment untimed(Result before, Result after, Tolerance threshold, double alpha) {
    return switch (after.metric().kind()) {
      case SIZE -> sizes(before, after, threshold);
      case COUNT, INSTRUCTIONS, USAGE -> counts(before, after, threshold, alpha);
      default -> plain(before.figure(), after.figure(), threshold, alpha);
    };
  }

  private static Assessment plain(Figure before, Figure after, Tolerance threshold, double alpha) {
    if (!before.isSampled() && !after.isSampled())
      return Assessment.exact(before.score(), after.score(), threshold);
    return Assessment.sampled(
        Estimates.countedApart(before, after, alpha), threshold, Comparison.Basis.APART, 0);
  }

  /** A file is padded to whole pages, which can hide its growth or fake it. */
  private static Assessment sizes(Result before, Result after, Tolerance threshold) {
    OptionalLong first = before.detail(Result.Detail.PADDING);
    OptionalLong second = after.detail(Result.Detail.PADDING);
    if (first.isEmpty() || second.isEmpty() || first.getAsLong() + second.getAsLong() == 0)
      return Assessment.exact(before.value(), after.value(), threshold);
    Assessment contents =
        Assessment.exact(
            before.value() - (double) first.getAsLong(),
            after.value() - (double) second.getAsLong(),
            threshold);
    return contents.verdict() == Verdict.UNCHANGED
        ? contents
        : contents.because("Sizes are compared without the padding of their files.");
  }

  /**
   * A slow block is counted over fewer operations, which then share a cost such as an array's
   * growth. So both sides are read at the lesser number.
   */
  private static Assessment counts(Result before, Result after, Tolerance threshold, double alpha) {
    long operations = Math.min(operationsOf(before), operationsOf(after));
    Optional<Figure> first = over(operations, before);
    Optional<Figure> second = over(operations, after);
    if (first.isPresent() && second.isPresent())
      return plain(first.get(), second.get(), threshold, alpha);
    // A run that kept only its total can still show a change that no sharing explains.
    double less = Math.min(before.value(), after.value());
    double more = Math.max(before.value(), after.value());
    if (more == less || more > 2 * less + 1)
      return plain(before.figure(), after.figure(), threshold, alpha);
    return Assessment.unjudged(
        "The block's operations differ from each other, and the runs counted different numbers of"
            + " them.");
  }

  private static long operationsOf(Result result) {
    return result.detail(Result.Detail.OPERATIONS).orElse(0);
  }

  private static Optional<Figure> over(long operations, Result result) {
    List<Double> runs = result.overFewer().get(operations);
    if (runs != null) return Optional.of(Figure.counted(runs));
    boolean alike = !result.isSampled() && result.value() == Math.rint(result.value());
    return Optional.of(result.figure())
        .filter(unused -> alike || operationsOf(result) == operations);
  }

  /**
   * What the scan for leaks could not settle is in no score. Where it is enough for a regression,
   * none is ruled out. Doubt that both sides share is no change.
   */
  static Assessment withLeaksInDoubt(
      Assessment certain, Result before, Result after, Tolerance threshold) {
    if (after.inDoubt() <= before.inDoubt()
        || !certain.verdict().isCompared()
        || certain.verdict() == Verdict.REGRESSED) return certain;
    Verdict atWorst =
        threshold.verdict(before.value() + before.inDoubt(), after.value() + after.inDoubt());
    return atWorst == Verdict.REGRESSED
        ? certain.inDoubt("If what is in doubt has leaked, the leaks rose.")
        : certain;
  }
}
