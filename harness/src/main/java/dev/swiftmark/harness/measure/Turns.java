package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.compare.StoppingRule;
import dev.swiftmark.harness.compare.Tolerance;
import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * Samples two sides a pair of forks at a time, in an order that a coin decides, until every figure
 * is decided or time runs out.
 *
 * @param fewestPairs how many are taken whatever they show
 */
record Turns(StoppingRule rule, int fewestPairs, Random coin) {
  /** The side is 0 for the base, and 1 for the candidate. */
  record Failure(int side, NotMeasured cause) {}

  /**
   * Takes one more pair of forks.
   *
   * @param sides the base, and then the candidate
   */
  Optional<Failure> takePair(List<Sampling> sides) throws IOException {
    int first = coin.nextInt(2);
    for (int side : List.of(first, 1 - first)) {
      try {
        sides.get(side).takeFork();
      } catch (NotMeasured failure) {
        return Optional.of(new Failure(side, failure));
      }
    }
    return Optional.empty();
  }

  /**
   * @param thresholds of the figures that must be decided
   */
  boolean areOver(List<Sampling> sides, Map<Metric, Tolerance> thresholds, boolean isOutOfTime) {
    int pairs = sides.get(0).forksTaken();
    return pairs >= fewestPairs
        && (StoppingRule.isLast(pairs)
            || isOutOfTime
            || (StoppingRule.looksAt(pairs) && areDecided(sides, thresholds)));
  }

  Verdict verdict(List<Sampling> sides, Metric metric, Tolerance threshold) {
    return threshold.verdict(
        rule.interval(
            Forks.means(sides.get(0).samples(metric)), Forks.means(sides.get(1).samples(metric))));
  }

  private boolean areDecided(List<Sampling> sides, Map<Metric, Tolerance> thresholds) {
    return thresholds.entrySet().stream()
        .allMatch(each -> verdict(sides, each.getKey(), each.getValue()) != Verdict.INCONCLUSIVE);
  }
}
