package dev.swiftmark.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.CallPaths.FunctionCost;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.TimeProfile;
import dev.swiftmark.harness.results.TimeProfile.Activity;
import dev.swiftmark.harness.results.Work;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProfileChangeTest {
  private static final int SAMPLES = 500;
  private static final double[] USUAL = {400, 250, 150, 100, 60, 40};

  private final Random random = new Random(1);

  private static Activity line(int index) {
    return new Activity(
        List.of(new Frame("main", "p.swift", index + 1, "line " + index), Frame.of("f" + index)),
        index == 3 ? Work.CASTS : Work.LIBRARIES);
  }

  /** Each round has samples of these true costs, on a machine that flips between two speeds. */
  private List<TimeProfile> rounds(boolean isAllOfItsTiming, double... costs) {
    double total = Arrays.stream(costs).sum();
    List<TimeProfile> rounds = new ArrayList<>();
    while (rounds.size() < 8) {
      double weight = (random.nextBoolean() ? 1.8 : 1) * total / SAMPLES;
      Map<Activity, Double> found = new LinkedHashMap<>();
      for (int sample = 0; sample < SAMPLES; sample++) {
        int index = 0;
        for (double left = random.nextDouble() * total; left > costs[index]; index++)
          left -= costs[index];
        found.merge(line(index), weight, Double::sum);
      }
      rounds.add(
          new TimeProfile(found, new Explanation.Samples(SAMPLES, SAMPLES, 1), isAllOfItsTiming));
    }
    return rounds;
  }

  private Explanation difference(boolean isAllOfItsTiming, Interval timed, double... costs) {
    return ProfileChange.between(
            rounds(isAllOfItsTiming, USUAL),
            rounds(isAllOfItsTiming, costs),
            timed,
            Explanation.of("p", null, Configuration.of("6.2", "t", "local", "O")))
        .difference();
  }

  private static List<String> rows(Explanation difference, Kind kind, Label label) {
    return difference.breakdown(kind).orElseThrow().rows().stream()
        .map(row -> row.label(label))
        .toList();
  }

  @Test
  void onlyTheLineThatSlowedIsNamedAndTheRowsAddUpToTheTiming() {
    Interval timed = Interval.at(1000, 1100, 1.1).widenedTo(0.02);

    Explanation difference = difference(true, timed, 400, 250, 150, 200, 60, 40);

    assertThat(rows(difference, Kind.LINES, Label.LOCATION)).containsExactly("p.swift:4");
    assertThat(rows(difference, Kind.WORK, Label.NAME)).containsExactly("casts");
    assertThat(difference.functions()).extracting(FunctionCost::name).containsExactly("f3", "main");
    assertThat(difference.functions().get(0).own()).isCloseTo(100, within(20.0));
    for (Kind kind : List.of(Kind.LINES, Kind.WORK))
      assertThat(difference.breakdown(kind).orElseThrow().total().get(Metric.TIME))
          .isCloseTo(100, within(1e-6));
  }

  @Test
  void theSameCodeSeldomHasARowThoughItsTimingIsOff() {
    Interval timed = Interval.at(1000, 1200, 1.2).including(0.95).including(1.5);

    long withARow =
        IntStream.range(0, 100)
            .mapToObj(trial -> difference(trial % 2 == 0, timed, USUAL))
            .filter(each -> !rows(each, Kind.LINES, Label.LOCATION).isEmpty())
            .count();

    assertThat(withARow).isLessThanOrEqualTo(2);
  }

  @Test
  void aLongerWaitIsNotChargedToTheLinesThatWork() {
    Explanation difference = difference(false, Interval.at(2000, 9000, 4.5), USUAL);

    assertThat(rows(difference, Kind.LINES, Label.LOCATION)).isEmpty();
    assertThat(difference.functions()).isEmpty();
  }
}
