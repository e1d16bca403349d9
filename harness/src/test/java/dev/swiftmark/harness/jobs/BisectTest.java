package dev.swiftmark.harness.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Metric;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BisectTest {
  private static Run run(double wall, double instructions) {
    return Runs.of(
        Runs.timing("a", "t", wall - 0.1, wall, wall + 0.1).in(Runs.series("a", "t", "wall")),
        Runs.count("a", "instructions", instructions));
  }

  @ParameterizedTest
  @CsvSource({
    "150, 1400, INSTRUCTIONS",
    "105, 1040, INSTRUCTIONS",
    "150, 1020, WALL",
    "150, 1000, WALL"
  })
  void instructionsStandInForATimingThatTheyExplain(
      double wall, double instructions, Metric followed) {
    Run good = run(100, 1000);
    Run bad = run(wall, instructions);
    List<Comparison> ends =
        new Judge(
                good,
                bad,
                Pairing.ofStored(good, bad, Set.of(), Renames.NONE),
                new Thresholds(List.of()),
                new Judge.Apart(new History()))
            .comparisons();

    assertThat(Bisect.toFollow(ends, List.of(Metric.WALL)))
        .extracting(Comparison::metric)
        .containsExactly(followed);
  }
}
