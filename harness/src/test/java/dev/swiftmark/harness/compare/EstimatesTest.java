package dev.swiftmark.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.Runs;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EstimatesTest {
  private final Random random = new Random(1);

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
      Interval interval = Estimates.paired(base, candidate, 0.05);
      if (interval.low() > 1.1 || interval.high() < 1.1) misses++;
    }

    assertThat(misses / 4000.0).isBetween(0.035, 0.07);
  }

  @Property(seed = "1", tries = 100)
  void swappingTheSidesInvertsTheInterval(
      @ForAll long seed, @ForAll @IntRange(min = 5, max = 60) int pairs) {
    var values = new Random(seed);
    double[] one = values.doubles(pairs, 1, 1.2).toArray();
    double[] other = values.doubles(pairs, 2, 2.4).toArray();

    assertThat(Estimates.paired(one, other, 0.01).low() * Estimates.paired(other, one, 0.01).high())
        .isCloseTo(1, within(1e-9));
  }

  @Property(seed = "1", tries = 200)
  void countsAtAndBelowZeroHaveAnInterval(@ForAll long seed) {
    var values = new Random(seed);
    double[] one = values.ints(8, -2, 3).mapToDouble(count -> count / 1000.0).toArray();
    double[] other = values.ints(8, 0, 3).mapToDouble(count -> count / 1000.0).toArray();

    for (Interval interval :
        List.of(
            Estimates.paired(one, other, 0.01),
            Estimates.countedApart(Runs.sampled(one), Runs.sampled(other), 0.01)))
      assertThat(interval.ratio()).isPositive().isBetween(interval.low(), interval.high());
  }
}
