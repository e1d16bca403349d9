package dev.swiftmark.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.plan.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path folder;

  private List<Metric> metrics(String toml, String... given) throws IOException {
    Files.writeString(folder.resolve("swiftmark.toml"), toml);
    return Settings.in(folder).names("metric", List.of(given), Metric::named);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"metric = ['size', 'leaks']", "\uFEFF\r\nMetric = \"Size, leaks\"\r\n\r\n"})
  void theFileGivesDefaultsHoweverItWasSaved(String toml) throws IOException {
    assertThat(metrics(toml)).containsExactly(Metric.SIZE, Metric.LEAKS);
    assertThat(metrics(toml, "wall")).containsExactly(Metric.WALL);
  }

  @Test
  void aMistakeIsNamedWithItsLine() {
    assertThatThrownBy(() -> metrics("opt = 'O'\nmetrik = 'size'"))
        .hasMessageContainingAll("swiftmark.toml:2", "'metric'");
    assertThatThrownBy(() -> metrics("\n\nmetric = 'sise'"))
        .hasMessageContainingAll("swiftmark.toml:3", "'size'");
    assertThatThrownBy(() -> metrics("\nmetric = size")).hasMessageContaining("swiftmark.toml:2");
  }

  @Property(seed = "1", tries = 200)
  void aTimeMeansTheSameInEveryUnit(@ForAll @IntRange(min = 1, max = 1440) int minutes) {
    assertThat(
            Stream.of(
                    minutes + "m", minutes * 60 + "s", minutes * 60 + "", minutes * 60_000 + " MS")
                .map(PlanOptions::parseDuration))
        .containsOnly(Duration.ofMinutes(minutes));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1s", "soon", "25h", ""})
  void nonsenseIsNoTime(String text) {
    assertThatThrownBy(() -> PlanOptions.parseDuration(text)).hasMessageContaining("30s");
  }
}
