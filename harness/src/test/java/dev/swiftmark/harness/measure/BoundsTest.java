package dev.swiftmark.harness.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class BoundsTest {
  @Test
  void aRunWithoutDoubtsSettlesTheOthers() {
    var runs = List.of(new Bounds(7994, 8000, 1000), new Bounds(8000, 8000, 1000));

    assertThat(Bounds.settled(runs)).extracting(Bounds::least).containsExactly(8.0, 8.0);
    assertThat(Bounds.settled(runs)).extracting(Bounds::inDoubt).containsOnly(0.0);
  }

  @Test
  void aDoubtThatEveryRunHasStays() {
    assertThat(Bounds.settled(List.of(new Bounds(4, 8, 1), new Bounds(6, 9, 1))))
        .containsOnly(new Bounds(6, 8, 1));
  }

  @Test
  void runsThatNoOneCountFitsKeepTheirOwn() {
    var runs = List.of(new Bounds(4, 5, 1), new Bounds(6, 6, 1));

    assertThat(Bounds.settled(runs)).isEqualTo(runs);
  }
}
