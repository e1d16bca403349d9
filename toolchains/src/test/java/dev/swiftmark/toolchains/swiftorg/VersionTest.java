package dev.swiftmark.toolchains.swiftorg;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionTest {
  @ParameterizedTest
  @CsvSource({
    "LATEST, latest",
    "main-SNAPSHOT, main-snapshot",
    "swift-DEVELOPMENT-SNAPSHOT-2026-08-21-a, main-snapshot-2026-08-21",
    "6.4.x-snapshot, 6.4-snapshot",
    "swift-6.3-DEVELOPMENT-SNAPSHOT-2026-06-07-a, 6.3-snapshot-2026-06-07"
  })
  void eachOfSwiftlysSpellingsHasOneName(String spelling, String name) {
    assertThat(Version.parse(spelling).orElseThrow()).hasToString(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"6..1", "6.1.2.3", "6-snapshot", "swift-6.3-RELEASE", "main-snapshot-2026", ""})
  void nonsenseIsNoSelector(String text) {
    assertThat(Version.parse(text)).isEmpty();
  }

  @Property(seed = "1")
  void aReleaseMatchesItsOwnBeginningsAndSortsByNumber(
      @ForAll @IntRange(max = 20) int major,
      @ForAll @IntRange(max = 20) int minor,
      @ForAll @IntRange(max = 20) int patch) {
    String number = major + "." + minor;
    Version exact =
        Version.ofName("swift-" + number + (patch == 0 ? "" : "." + patch) + "-RELEASE")
            .orElseThrow();
    Version next = Version.parse(major + "." + (minor + 1) + ".0").orElseThrow();

    assertThat(exact).hasToString(number + "." + patch).isLessThan(next);
    assertThat(Version.parse(number).orElseThrow().matches(exact)).isTrue();
    assertThat(Version.parse(number).orElseThrow().matches(next)).isFalse();
    assertThat(Version.parse(number + "-snapshot").orElseThrow().matches(exact)).isFalse();
    assertThat(List.of(exact.isBefore(major, minor), exact.isBefore(major, minor + 1)))
        .containsExactly(false, true);
  }
}
