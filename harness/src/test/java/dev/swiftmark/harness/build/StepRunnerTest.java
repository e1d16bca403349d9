package dev.swiftmark.harness.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class StepRunnerTest {
  private static final Path LOG = Path.of("build.log");

  @Test
  void anErrorAfterALongCommandIsShownWithTheLogsPath() {
    assertThat(StepRunner.excerpt("swiftc " + "-flag ".repeat(9000) + "\nerror: no", LOG))
        .isEqualTo("error: no\nThe full log is in build.log");
  }

  @Test
  void anErrorThatIsShownWholeNeedsNoLog() {
    assertThat(StepRunner.excerpt("error: link command failed\nld: error: no", LOG))
        .isEqualTo("ld: error: no");
  }
}
