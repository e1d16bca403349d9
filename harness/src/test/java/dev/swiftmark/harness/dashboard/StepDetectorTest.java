package dev.swiftmark.harness.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class StepDetectorTest {
  private static final StepDetector SAMPLED = new StepDetector(0.02, true);

  private static double[] nights(int count, long seed, double noise, IntToDoubleFunction level) {
    Random random = new Random(seed);
    return IntStream.range(0, count)
        .mapToDouble(night -> level.applyAsDouble(night) * Math.exp(noise * random.nextGaussian()))
        .toArray();
  }

  private static List<Integer> places(StepDetector steps, double... values) {
    return steps.in(values).stream().map(StepDetector.Shift::index).toList();
  }

  @Property(seed = "1", tries = 200)
  void aStepIsFoundAtItsNightWithItsSize(
      @ForAll long seed,
      @ForAll @IntRange(min = 10, max = 200) int before,
      @ForAll @IntRange(min = 10, max = 200) int after,
      @ForAll boolean up) {
    double level = up ? 120 : 80;
    var found =
        SAMPLED.in(nights(before + after, seed, 0.01, night -> night < before ? 100 : level));

    assertThat(found).extracting(StepDetector.Shift::index).containsExactly(before);
    assertThat(found.get(0).before()).isCloseTo(100, withinPercentage(2));
    assertThat(found.get(0).after()).isCloseTo(level, withinPercentage(2));
  }

  @Property(seed = "2", tries = 100)
  void aShortRegressionInYearsOfNightsHasBothEnds(
      @ForAll long seed, @ForAll @IntRange(min = 5, max = 990) int start) {
    double[] values =
        nights(1000, seed, 0.01, night -> night >= start && night < start + 4 ? 130 : 100);

    assertThat(places(SAMPLED, values)).containsExactly(start, start + 4);
  }

  @Property(seed = "3", tries = 200)
  void oneBadNightIsNoStep(@ForAll long seed, @ForAll @IntRange(max = 59) int bad) {
    assertThat(places(SAMPLED, nights(60, seed, 0.01, night -> night == bad ? 300 : 100)))
        .isEmpty();
  }

  @Property(seed = "4", tries = 200)
  void theUnitMakesNoDifference(@ForAll long seed) {
    double[] values = nights(80, seed, 0.02, night -> night < 40 ? 100 : 115);

    assertThat(places(SAMPLED, Arrays.stream(values).map(value -> value * 1024).toArray()))
        .isNotEmpty()
        .isEqualTo(places(SAMPLED, values));
  }

  @Property(seed = "5", tries = 6)
  void noiseAloneGivesAStepInUnderOneSeriesOfAHundred(
      @ForAll @IntRange(min = 8, max = 120) int count) {
    long alarms =
        IntStream.range(0, 1000)
            .filter(seed -> !places(SAMPLED, nights(count, seed, 0.05, night -> 100)).isEmpty())
            .count();

    assertThat(alarms).isLessThan(10);
  }

  @Example
  void aStepWithinTheThresholdIsNotShown() {
    double[] values = nights(100, 1, 0.0005, night -> night < 50 ? 100 : 101);

    assertThat(places(SAMPLED, values)).isEmpty();
    assertThat(places(new StepDetector(0.005, true), values)).containsExactly(50);
  }

  @Example
  void anExactFigureStepsWheneverItPassesTheThreshold() {
    assertThat(places(new StepDetector(0, false), 0, 0, 5, 0, 0, 1)).containsExactly(2, 3, 5);
    assertThat(places(new StepDetector(0.01, false), 1000, 1005, 1100)).containsExactly(2);
    assertThat(places(new StepDetector(0, false))).isEmpty();
  }
}
