package dev.swiftmark.harness.sources.swiftpm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SwiftPmTest {
  @Test
  void theNativeBuildSystemsDeprecationIsHiddenAndItsRemovalIsNot() {
    String deprecated = "warning: '--build-system native' has been deprecated and will be removed";
    String removed = "error: '--build-system native' has been removed";

    assertThat(Stream.of(deprecated, removed).filter(SwiftPm::concernsThePackage))
        .containsExactly(removed);
  }
}
