package dev.swiftmark.harness.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.StoppingRule;
import dev.swiftmark.harness.compare.Tolerance;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The sampling loop, on a made-up machine that drifts, stalls, and gives each copy its own offset.
 */
class SimulationTest {
  /** What 5 s buy for a 20 ms program. */
  private static final int PAIRS_IN_TIME = 100;

  private static final Tolerance THRESHOLD = Tolerance.relative(0.02);

  private final Random random = new Random(1);
  private double drift;

  private record MadeUp(DoubleSupplier fork, List<List<Double>> forks) implements Sampling {
    @Override
    public int forksTaken() {
      return forks.size();
    }

    @Override
    public int forksAffordable() {
      throw new AssertionError("a pair is sampled until it is decided");
    }

    @Override
    public void takeFork() {
      forks.add(List.of(fork.getAsDouble()));
    }

    @Override
    public List<List<Double>> samples(Metric metric) {
      return forks;
    }

    @Override
    public Readings readings() {
      throw new AssertionError("the loop records nothing");
    }
  }

  private double fork(double truth, double noise) {
    drift += 0.002 + 0.005 * random.nextGaussian();
    double copy = noise * random.nextGaussian();
    double stall = random.nextDouble() < 0.05 ? 0.5 * random.nextDouble() : 0;
    return 20e6 * truth * Math.exp(drift + copy + stall);
  }

  private Map<Verdict, Long> tally(
      int trials, int figures, int pairsInTime, DoubleSupplier base, DoubleSupplier candidate)
      throws IOException {
    Map<Verdict, Long> tally = new EnumMap<>(Verdict.class);
    for (Verdict verdict : Verdict.values()) tally.put(verdict, 0L);
    Turns turns = new Turns(new StoppingRule(figures), Plan.FEWEST_FORKS, random);
    for (int i = 0; i < trials; i++) {
      drift = 0;
      List<Sampling> sides =
          List.of(new MadeUp(base, new ArrayList<>()), new MadeUp(candidate, new ArrayList<>()));
      do turns.takePair(sides);
      while (!turns.areOver(
          sides, Map.of(Metric.WALL, THRESHOLD), sides.get(0).forksTaken() >= pairsInTime));
      tally.merge(turns.verdict(sides, Metric.WALL, THRESHOLD), 1L, Long::sum);
    }
    return tally;
  }

  private Map<Verdict, Long> tally(int trials, double truth, double noise, int figures)
      throws IOException {
    return tally(trials, figures, PAIRS_IN_TIME, () -> fork(1, noise), () -> fork(truth, noise));
  }

  private static long alarms(Map<Verdict, Long> tally) {
    return tally.get(Verdict.REGRESSED) + tally.get(Verdict.IMPROVED);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.033, 0.1, 0.4})
  void aProgramAgainstItselfRaisesAtMostOneAlarmInAHundred(double noise) throws IOException {
    assertThat(alarms(tally(2000, 1, noise, 1))).isLessThanOrEqualTo(20);
  }

  @Test
  void soDoesAWholeTable() throws IOException {
    assertThat(alarms(tally(20 * 200, 1, 0.1, 20))).isLessThanOrEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"0, 2", "1, 3", "5, 16", "100, 102"})
  void soDoesACountThatVaries(int least, int bound) throws IOException {
    DoubleSupplier count = () -> random.nextInt(least, bound);

    assertThat(alarms(tally(1000, 1, PAIRS_IN_TIME, count, count))).isLessThanOrEqualTo(10);
  }

  @Test
  void aCountThatVariesAndRoseAThousandfoldIsAlwaysFound() throws IOException {
    assertThat(
            tally(
                200,
                3,
                PAIRS_IN_TIME,
                () -> random.nextInt(5, 16),
                () -> 1000 * random.nextInt(5, 16)))
        .containsEntry(Verdict.REGRESSED, 200L);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.033})
  void aFivePercentSlowdownIsFoundNineTimesInTen(double noise) throws IOException {
    var tally = tally(500, 1.05, noise, 1);

    assertThat(tally.get(Verdict.REGRESSED)).isGreaterThanOrEqualTo(450);
    assertThat(tally.get(Verdict.UNCHANGED)).isZero();
  }

  @Test
  void aSlowdownInOneForkOfSevenIsNotTrimmedAway() throws IOException {
    int[] forks = {0};

    var tally =
        tally(100, 1, 375, () -> fork(1, 0.01), () -> fork(++forks[0] % 7 == 0 ? 10 : 1, 0.01));

    assertThat(tally.get(Verdict.REGRESSED)).isGreaterThanOrEqualTo(95);
  }

  @Test
  void aQuietMachineSaysUnchangedAndANoisyOneDoesNotGuess() throws IOException {
    assertThat(tally(200, 1, 0.01, 1).get(Verdict.UNCHANGED)).isGreaterThanOrEqualTo(195);
    var noisy = tally(200, 1.05, 0.4, 1);
    assertThat(noisy.get(Verdict.INCONCLUSIVE)).isGreaterThanOrEqualTo(190);
    assertThat(noisy.get(Verdict.UNCHANGED)).isZero();
  }
}
