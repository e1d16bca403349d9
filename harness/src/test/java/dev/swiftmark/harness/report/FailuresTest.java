package dev.swiftmark.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.NotMeasured;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FailuresTest {
  private static String ofBlocks(int count) {
    return Failures.render(
        IntStream.range(0, count)
            .mapToObj(number -> Runs.series("p", "t", "instructions").of("p", "b" + number))
            .map(series -> Result.of(series, Unit.COUNT, NotMeasured.blocked("No Valgrind."), "m"))
            .toList());
  }

  @Test
  void manyBlocksWithOneReasonShareAParagraph() {
    assertThat(ofBlocks(2)).contains("p/b0, p/b1: unsupported");
    assertThat(ofBlocks(50))
        .startsWith("p/b0 and 49 more blocks: unsupported")
        .containsOnlyOnce("No Valgrind.");
  }
}
