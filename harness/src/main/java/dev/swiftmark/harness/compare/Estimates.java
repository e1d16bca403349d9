package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Interval;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.openjdk.jmh.util.ListStatistics;

/**
 * Intervals for a candidate's ratio to its base, from logarithms. docs/comparing.md gives the
 * method. Each takes {@code alpha}, the chance that its interval may miss.
 */
final class Estimates {
  private static final int FEWEST_TO_TRIM = 10;

  /** A fork that takes so many times the usual ratio is no ordinary scatter. */
  private static final double OUTLYING = Math.log(1.5);

  private record Quantile(double freedom, double alpha) {}

  private static final Map<Quantile, Double> QUANTILES = new ConcurrentHashMap<>();

  private Estimates() {}

  /**
   * For forks taken in pairs. The trimmed mean is blind to a cost that only a few forks pay, so the
   * untrimmed one is asked too.
   */
  static Interval paired(double[] base, double[] candidate, double alpha) {
    Pairs pairs = Pairs.of(base, candidate);
    Interval typical = pairs.interval(pairs.size() < FEWEST_TO_TRIM ? 0 : pairs.size() / 5, alpha);
    if (!pairs.hasMoreSlowThanFast(typical.ratio())) return typical;
    Interval whole = pairs.interval(0, alpha);
    if (whole.low() > 1 && whole.ratio() > typical.high()) return whole;
    // Until more pairs show whose fault the slow forks are, their cost cannot be ruled out.
    return typical.including(Math.max(typical.ratio(), pairs.ratioOfMeans()));
  }

  /**
   * For timings of separate runs: Welch's interval on logarithms, around the ratio of the scores.
   */
  static Interval timedApart(Figure base, Figure candidate, double alpha) {
    Logarithms logs = Logarithms.of(base.values(), candidate.values());
    return ofScores(base, candidate, logs).widenedTo(welch(logs.base, logs.candidate, alpha));
  }

  /** For counts of separate runs, of which one side or both vary. */
  static Interval countedApart(Figure base, Figure candidate, double alpha) {
    Logarithms logs = Logarithms.of(base.values(), candidate.values());
    // Runs that agreed may have done so by luck, so that side is given the other's scatter.
    double margin =
        welch(
            base.isSampled() ? logs.base : logs.candidate,
            candidate.isSampled() ? logs.candidate : logs.base,
            alpha);
    // One run can decide a score, so the interval also covers the ratio of the typical runs.
    double typical = Math.exp(mean(logs.candidate) - mean(logs.base));
    Interval ofTypical = Interval.at(0, 0, typical).widenedTo(margin);
    return ofScores(base, candidate, logs)
        .widenedTo(margin)
        .including(ofTypical.low())
        .including(ofTypical.high());
  }

  /** Exact figures have no ratio where the base is 0, and then this one is never shown. */
  static Interval exact(double base, double candidate) {
    return Interval.at(base, candidate, base == 0 ? 1 : candidate / base);
  }

  /** A quantile takes a search, so the freedom is rounded down to a quarter, and each is kept. */
  static double t(double freedom, double alpha) {
    return QUANTILES.computeIfAbsent(
        new Quantile(Math.floor(4 * freedom) / 4, alpha),
        wanted -> new TDistribution(wanted.freedom()).inverseCumulativeProbability(1 - alpha / 2));
  }

  private static Interval ofScores(Figure base, Figure candidate, Logarithms logs) {
    double ratio = positive(candidate.score() + logs.shift) / positive(base.score() + logs.shift);
    return Interval.at(base.score(), candidate.score(), ratio);
  }

  /** Only a file that was edited has a score below all its samples. */
  private static double positive(double value) {
    return Math.max(value, 1e-30);
  }

  private static double welch(double[] base, double[] candidate, double alpha) {
    double first = varianceOfMean(base);
    double second = varianceOfMean(candidate);
    if (first + second == 0) return 0;
    double freedom =
        Math.pow(first + second, 2)
            / (first * first / Math.max(1, base.length - 1)
                + second * second / Math.max(1, candidate.length - 1));
    return t(freedom, alpha) * Math.sqrt(first + second);
  }

  private static double varianceOfMean(double[] values) {
    return values.length < 2 ? 0 : new ListStatistics(values).getVariance() / values.length;
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  /** The values of both sides. Where one is 0 or less, all are first moved up by {@code shift}. */
  private static final class Logarithms {
    final double shift;
    final double[] base;
    final double[] candidate;

    private Logarithms(double shift, double[] base, double[] candidate) {
      this.shift = shift;
      this.base = Arrays.stream(base).map(value -> Math.log(positive(value + shift))).toArray();
      this.candidate =
          Arrays.stream(candidate).map(value -> Math.log(positive(value + shift))).toArray();
    }

    /** The least value is moved to the distance that parts it from the next. */
    static Logarithms of(double[] base, double[] candidate) {
      double[] all =
          DoubleStream.concat(Arrays.stream(base), Arrays.stream(candidate)).sorted().toArray();
      double least = all[0];
      double next = Arrays.stream(all).filter(value -> value > least).findFirst().orElse(least + 1);
      return new Logarithms(least > 0 ? 0 : next - 2 * least, base, candidate);
    }
  }

  /** Pairs of forks, in the order of their log ratios. */
  private static final class Pairs {
    private final Logarithms logs;
    private final int[] order;

    private Pairs(Logarithms logs) {
      this.logs = logs;
      order =
          IntStream.range(0, logs.base.length)
              .boxed()
              .sorted(Comparator.comparing(this::logRatio))
              .mapToInt(i -> i)
              .toArray();
    }

    /** A side with one value is an exact count, which was the same in every pair. */
    static Pairs of(double[] base, double[] candidate) {
      int size =
          base.length == 1 || candidate.length == 1
              ? Math.max(base.length, candidate.length)
              : Math.min(base.length, candidate.length);
      return new Pairs(Logarithms.of(stretched(base, size), stretched(candidate, size)));
    }

    private static double[] stretched(double[] values, int size) {
      return IntStream.range(0, size).mapToDouble(i -> values[i % values.length]).toArray();
    }

    int size() {
      return order.length;
    }

    private double logRatio(int pair) {
      return logs.candidate[pair] - logs.base[pair];
    }

    /** Tukey and McLaughlin's interval for the mean without so many pairs at each end. */
    Interval interval(int trimmed, double alpha) {
      int[] kept = Arrays.copyOfRange(order, trimmed, size() - trimmed);
      double least = logRatio(kept[0]);
      double most = logRatio(kept[kept.length - 1]);
      double[] winsorized =
          Arrays.stream(order)
              .mapToDouble(pair -> Math.max(least, Math.min(most, logRatio(pair))))
              .toArray();
      double error =
          Math.sqrt(
              new ListStatistics(winsorized).getVariance()
                  * (size() - 1)
                  / ((double) kept.length * (kept.length - 1)));
      double ratio =
          Math.exp(Arrays.stream(kept).mapToDouble(this::logRatio).average().orElseThrow());
      return Interval.at(level(logs.base, kept), level(logs.candidate, kept), ratio)
          .widenedTo(t(kept.length - 1, alpha) * error);
    }

    /** The geometric mean, without the digits that only rounding has left. */
    private double level(double[] side, int[] kept) {
      double moved =
          Math.exp(Arrays.stream(kept).mapToDouble(pair -> side[pair]).average().orElseThrow());
      return Math.abs(moved - logs.shift) < 1e-12 * moved ? 0 : moved - logs.shift;
    }

    boolean hasMoreSlowThanFast(double usualRatio) {
      double usual = Math.log(usualRatio);
      return Arrays.stream(order)
              .mapToDouble(pair -> logRatio(pair) - usual)
              .filter(gap -> Math.abs(gap) > OUTLYING)
              .map(Math::signum)
              .sum()
          > 0;
    }

    double ratioOfMeans() {
      return Arrays.stream(logs.candidate).map(Math::exp).sum()
          / Arrays.stream(logs.base).map(Math::exp).sum();
    }
  }
}
