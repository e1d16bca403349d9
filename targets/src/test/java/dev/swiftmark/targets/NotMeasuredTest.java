package dev.swiftmark.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.toolchains.base.Environment;
import org.junit.jupiter.api.Test;

class NotMeasuredTest {
  @Test
  void aReasonHoldsNeitherColoursNorTheHomeFolder() {
    String complaint = "\033[1m" + Environment.home().resolve("kit/a.swift") + ":3: error\033[0m\n";

    assertThat(new NotMeasured(Status.FAILED, complaint).reason())
        .isEqualTo("~/kit/a.swift:3: error");
  }
}
