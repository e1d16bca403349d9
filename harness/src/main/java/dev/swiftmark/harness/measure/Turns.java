package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.compare.StoppingRule;
import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;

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
   * @param sides the base, and then the candidate
   * @param thresholds of the figures that must be decided
   */
  Optional<Failure> take(
      List<Sampling> sides, Map<Metric, Double> thresholds, BooleanSupplier outOfTime)
      throws IOException {
    sides.get(0).alignWith(sides.get(1));
    for (int pairs = 1; ; pairs++) {
      int first = coin.nextInt(2);
      for (int side : List.of(first, 1 - first)) {
        try {
          sides.get(side).takeFork();
        } catch (NotMeasured failure) {
          return Optional.of(new Failure(side, failure));
        }
      }
      if (pairs < fewestPairs) continue;
      if (StoppingRule.isLast(pairs)
          || outOfTime.getAsBoolean()
          || (StoppingRule.looksAt(pairs) && areDecided(sides, thresholds)))
        return Optional.empty();
    }
  }

  Verdict verdict(List<Sampling> sides, Metric metric, double threshold) {
    return Verdict.of(
        rule.interval(
            Forks.means(sides.get(0).samples(metric)), Forks.means(sides.get(1).samples(metric))),
        threshold);
  }

  private boolean areDecided(List<Sampling> sides, Map<Metric, Double> thresholds) {
    return thresholds.entrySet().stream()
        .allMatch(each -> verdict(sides, each.getKey(), each.getValue()) != Verdict.INCONCLUSIVE);
  }
}
