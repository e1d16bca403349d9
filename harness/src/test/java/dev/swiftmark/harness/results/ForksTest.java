package dev.swiftmark.harness.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ForksTest {
  @Test
  void theErrorIsHalfTheIntervalOverForkMeans() {
    var samples =
        List.of(List.of(0.0, 2.0), List.of(2.0), List.of(3.0), List.of(4.0), List.of(1.0, 9.0));

    // Student's t for 4 degrees of freedom at 0.9995 is 8.6103, and the means 1 to 5 deviate by
    // sqrt(2.5).
    assertThat(Forks.statistics(samples).getMeanErrorAt(Forks.CONFIDENCE))
        .isCloseTo(8.6103 * Math.sqrt(2.5 / 5), within(1e-3));
  }

  @Property(seed = "1", tries = 200)
  void batchingKeepsTheMean(
      @ForAll @Size(18) List<@DoubleRange(min = 1, max = 1e12) Double> values) {
    double mean = Forks.mean(values);

    assertThat(Forks.mean(Forks.batchMeans(values, 3))).isCloseTo(mean, within(mean * 1e-5));
  }

  @Property(seed = "1", tries = 100)
  void moreBatchesInAForkBuyNoConfidence(
      @ForAll @Size(min = 5, max = 9) List<@DoubleRange(min = 1, max = 1e6) Double> means) {
    var few = Forks.statistics(means.stream().map(List::of).toList());
    var many = Forks.statistics(means.stream().map(mean -> Collections.nCopies(50, mean)).toList());

    assertThat(many.getMeanErrorAt(Forks.CONFIDENCE))
        .isCloseTo(few.getMeanErrorAt(Forks.CONFIDENCE), within(1e-3));
  }
}
