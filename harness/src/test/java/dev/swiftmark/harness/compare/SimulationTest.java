package dev.swiftmark.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The sampling rule, on a made-up machine that drifts, stalls, and gives each copy its own offset.
 */
class SimulationTest {
  /** What 5 s buy for a 20 ms program. */
  private static final int PAIRS_IN_TIME = 100;

  private final Random random = new Random(1);
  private double drift;

  private double fork(double truth, double noise) {
    drift += 0.002 + 0.005 * random.nextGaussian();
    double copy = noise * random.nextGaussian();
    double stall = random.nextDouble() < 0.05 ? 0.5 * random.nextDouble() : 0;
    return 20e6 * truth * Math.exp(drift + copy + stall);
  }

  private Verdict compare(double truth, double noise, Looks looks) {
    drift = 0;
    double[][] sides = new double[2][PAIRS_IN_TIME];
    for (int pairs = 1; ; pairs++) {
      int first = random.nextInt(2);
      for (int side : new int[] {first, 1 - first})
        sides[side][pairs - 1] = fork(side == 0 ? 1 : truth, noise);
      if (!Looks.isDue(pairs) && pairs < PAIRS_IN_TIME) continue;
      Verdict verdict =
          looks.verdict(Arrays.copyOf(sides[0], pairs), Arrays.copyOf(sides[1], pairs), 0.02);
      if (verdict != Verdict.INCONCLUSIVE || pairs == PAIRS_IN_TIME) return verdict;
    }
  }

  private Map<Verdict, Long> tally(int trials, double truth, double noise, int figures) {
    Map<Verdict, Long> tally = new EnumMap<>(Verdict.class);
    for (Verdict verdict : Verdict.values()) tally.put(verdict, 0L);
    for (int i = 0; i < trials; i++)
      tally.merge(compare(truth, noise, new Looks(figures)), 1L, Long::sum);
    return tally;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.033, 0.1, 0.4})
  void aProgramAgainstItselfRaisesAtMostOneAlarmInAHundred(double noise) {
    var tally = tally(2000, 1, noise, 1);

    assertThat(tally.get(Verdict.REGRESSED) + tally.get(Verdict.IMPROVED)).isLessThanOrEqualTo(20);
  }

  @Test
  void soDoesAWholeTable() {
    var tally = tally(20 * 200, 1, 0.1, 20);

    assertThat(tally.get(Verdict.REGRESSED) + tally.get(Verdict.IMPROVED)).isLessThanOrEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.033})
  void aFivePercentSlowdownIsFoundNineTimesInTen(double noise) {
    var tally = tally(500, 1.05, noise, 1);

    assertThat(tally.get(Verdict.REGRESSED)).isGreaterThanOrEqualTo(450);
    assertThat(tally.get(Verdict.UNCHANGED)).isZero();
  }

  @Test
  void aQuietMachineSaysUnchangedAndANoisyOneDoesNotGuess() {
    assertThat(tally(200, 1, 0.01, 1).get(Verdict.UNCHANGED)).isGreaterThanOrEqualTo(195);
    var noisy = tally(200, 1.05, 0.4, 1);
    assertThat(noisy.get(Verdict.INCONCLUSIVE)).isGreaterThanOrEqualTo(190);
    assertThat(noisy.get(Verdict.UNCHANGED)).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 10, 22, 75})
  void theIntervalCoversTheTruthAsOftenAsItSays(int pairs) {
    int misses = 0;
    for (int trial = 0; trial < 4000; trial++) {
      double[] base =
          random.doubles(pairs).map(unused -> Math.exp(0.05 * random.nextGaussian())).toArray();
      double[] candidate =
          random
              .doubles(pairs)
              .map(unused -> 1.1 * Math.exp(0.05 * random.nextGaussian()))
              .toArray();
      Estimate estimate = Estimate.paired(base, candidate, 0.05);
      if (estimate.low() > 1.1 || estimate.high() < 1.1) misses++;
    }

    assertThat(misses / 4000.0).isBetween(0.035, 0.07);
  }

  @Property(seed = "1", tries = 100)
  void swappingTheSidesInvertsTheInterval(
      @ForAll long seed, @ForAll @IntRange(min = 5, max = 60) int pairs) {
    var values = new Random(seed);
    double[] one = values.doubles(pairs, 1, 2).toArray();
    double[] other = values.doubles(pairs, 1, 3).toArray();

    assertThat(Estimate.paired(one, other, 0.01).low() * Estimate.paired(other, one, 0.01).high())
        .isCloseTo(1, within(1e-9));
  }
}
