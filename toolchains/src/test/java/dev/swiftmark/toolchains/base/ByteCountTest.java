package dev.swiftmark.toolchains.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ByteCountTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "12 B, 12",
    "0x1B, 27",
    "0x10K, 16384",
    "4k, 4096",
    "4 KiB, 4096",
    "4kb, 4000",
    "1.5M, 1572864",
    "4.1 MB, 4100000",
    "2\u00a0GB, 2000000000",
    "2 gib, 2147483648"
  })
  void onlyKbMbAndGbArePowersOfAThousand(String text, long bytes) {
    assertThat(ByteCount.parse(text)).hasValue(bytes);
    assertThat(ByteCount.parseFractional(text)).hasValue((double) bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-1", "K", "0.1K", "08000000", "1,5M", "4 KiBi", "1e3"})
  void anythingElseIsNoWholeCount(String text) {
    assertThat(ByteCount.parse(text)).isEmpty();
  }
}
