package dev.swiftmark.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Bisection.Finding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BisectionTest {
  @Property(seed = "1")
  void onlySkippedOnesLieBetweenTheLastGoodAndTheFirstBad(
      @ForAll @IntRange(min = 1, max = 200) int culprit,
      @ForAll @IntRange(max = 200) int after,
      @ForAll Set<@IntRange(min = 1, max = 400) Integer> broken)
      throws IOException {
    List<Integer> judged = new ArrayList<>();

    Bisection found =
        Bisection.of(
            culprit + after + 1,
            index -> {
              if (broken.contains(index)) return Finding.SKIPPED;
              judged.add(index);
              return index < culprit ? Finding.GOOD : Finding.BAD;
            });

    assertThat(culprit).isBetween(found.lastGood() + 1, found.firstBad());
    assertThat(broken)
        .containsAll(IntStream.range(found.lastGood() + 1, found.firstBad()).boxed().toList());
    assertThat(judged).doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(2 * 9);
  }
}
