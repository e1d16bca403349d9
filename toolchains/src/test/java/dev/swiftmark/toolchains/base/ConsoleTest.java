package dev.swiftmark.toolchains.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsoleTest {
  @ParameterizedTest
  @CsvSource({"0, 5", "5, 15", "20, 45", "3600, 300"})
  void progressIsToldEverMoreSeldom(long spent, long silence) {
    assertThat(Console.silenceAfter(Duration.ofSeconds(spent))).hasSeconds(silence);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          10   | 1   | 4   | , about 30 s left
          600  | 64  | 420 | , about 56 min left
          3600 | 2   | 7   | , about 2 h 30 min left
          6    | 999 | 1000 | , about 1 s left
          6    | 0   | 10  | ''
          6    | 10  | 10  | ''
          """)
  void theTimeLeftFollowsFromThePaceSoFar(long seconds, long done, long total, String said) {
    assertThat(Console.timeLeft(Duration.ofSeconds(seconds), done, total)).isEqualTo(said);
  }
}
