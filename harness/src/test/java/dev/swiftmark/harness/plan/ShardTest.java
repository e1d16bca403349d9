package dev.swiftmark.harness.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardTest {
  @Property(seed = "1")
  void theShardsShareOutEveryItemOnceAndSplitNoGroup(
      @ForAll List<@IntRange(max = 99) Integer> items,
      @ForAll @IntRange(min = 1, max = 9) int count) {
    Function<Integer, String> group = item -> String.valueOf(item / 10);
    List<List<Integer>> parts =
        IntStream.rangeClosed(1, count)
            .mapToObj(number -> Shard.parse(number + "/" + count).select(items, group))
            .toList();

    assertThat(parts.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(items);
    assertThat(parts.stream().flatMap(part -> part.stream().map(group).distinct()))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0/2", "3/2", "1", "1/0", "1/99999", "a/b"})
  void nonsenseIsRefused(String text) {
    assertThatThrownBy(() -> Shard.parse(text)).hasMessageContaining("such as 1/4");
  }
}
