package dev.swiftmark.targets.full;

import static dev.swiftmark.targets.build.StandardLibrary.OF_AN_SDK;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FullSwiftTest {
  @ParameterizedTest
  @CsvSource({
    "wasm-ld: error: cannot open crt1.o: No such file or directory, true",
    "ld.lld: error: unable to find library -lc, true",
    "ld.lld: error: unable to find library -lcrypto, false"
  })
  void theSdkIsBlamedOnlyForItsOwnCLibrary(String output, boolean isBlamed) {
    assertThat(FullSwift.lacksCLibrary(OF_AN_SDK, output + "\n").isPresent()).isEqualTo(isBlamed);
  }
}
