package dev.swiftmark.targets.macos;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MacOsTest {
  @ParameterizedTest
  @CsvSource({
    "27.0.1, 27.0, 27.0",
    "27.1, 26.4, 26.0",
    "15.6, 26.0, 15.0",
    "27.0, '', 27.0",
    "'', '', 28.0"
  })
  void theBuildIsForTheOlderOfTheSystemAndTheSdk(String system, String sdk, String chosen) {
    assertThat(MacOs.triple("arm64-apple-macosx28.0", system, sdk))
        .isEqualTo("arm64-apple-macosx" + chosen);
  }
}
