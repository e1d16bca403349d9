package dev.swiftmark.toolchains;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@StatisticsReport(onFailureOnly = true)
class SelectorTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "debian:trixie",
        "debian:trixie\r\n",
        "\uFEFFdebian:trixie\n",
        "\n Debian:Trixie \n\n"
      })
  void aVersionFileIsReadHoweverItWasSaved(String text) throws IOException {
    Files.writeString(folder.resolve(".swift-version"), text);

    assertThat(Toolchains.defaultFor(Files.createDirectory(folder.resolve("below"))).selector())
        .isEqualTo(Selector.TRIXIE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "debian:sid\ndebian:trixie", "6..1", "6.2-RELEASE"})
  void aVersionFileNeverFallsBackToAnotherToolchain(String text) throws IOException {
    Files.writeString(folder.resolve(".swift-version"), text);

    assertThatThrownBy(() -> Toolchains.defaultFor(folder))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(".swift-version");
  }

  @Property(seed = "1")
  void anyTextIsASelectorOrAClearError(@ForAll("ascii") String text) {
    var share = new AcceptedShare("selectors", 5);
    try {
      Selector selector = Selector.parse(text, Path.of("/nonexistent"));
      assertThat(Selector.parse(selector.name(), Path.of("/nonexistent"))).isEqualTo(selector);
      share.accepted();
    } catch (UserError error) {
      share.refused();
      assertThat(error).hasMessageContaining("Write one such as");
    }
  }

  @Provide
  Arbitrary<String> ascii() {
    return Arbitraries.oneOf(
        Arbitraries.strings().ascii().ofMaxLength(30),
        Fuzz.madeOf("6", ".2", ".", " ", "-snapshot", "main", "debian:sid", "latest"));
  }
}
