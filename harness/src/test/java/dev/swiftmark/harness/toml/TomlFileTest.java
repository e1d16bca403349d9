package dev.swiftmark.harness.toml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TomlFileTest {
  private static TomlValue value(String toml) {
    return new TomlFile("f.toml", toml).parse("a = 1").get("a").orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "6.10, 6.10",
    "6.0, 6.0",
    "+1_000.50, 1000.50",
    "0.00001, 0.00001",
    "0x20, 32",
    "true, true",
    "2027-01-02, 2027-01-02",
    "2027-01-02T03:04:00Z, 2027-01-02T03:04:00Z"
  })
  void aValueWithoutQuotesKeepsItsMeaningAsText(String written, String text) {
    assertThat(value("a = " + written).text()).isEqualTo(text);
    assertThat(value("\uFEFFa = [\r\n\t'😀😀😀 1.5',%s,%1$s]\r\n".formatted(written)).items())
        .extracting(TomlValue::text)
        .containsExactly("😀😀😀 1.5", text, text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void eachItemKnowsItsLine(String end) {
    TomlValue list = value("# a = 1|a = [|'''x|y''',||{ b = 1 }]".replace("|", end));

    assertThat(list.error("No.")).hasMessage("f.toml:2: No.");
    assertThat(list.items())
        .extracting(item -> item.error("No.").getMessage())
        .containsExactly("f.toml:3: No.", "f.toml:6: No.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a = *[", "a = *{a=", "*a.", "[*a."})
  void deepNestingIsRefusedWithItsLine(String pattern) {
    String[] parts = pattern.split("\\*", -1);
    String end = parts[0].isEmpty() ? "a = 1" : "a]";

    assertThatThrownBy(() -> value("\n" + parts[0] + parts[1].repeat(20_000) + end))
        .isInstanceOf(UserError.class)
        .hasMessageStartingWith("f.toml:2: Nesting is too deep");
  }

  @Test
  void aFileOverItsLimitIsRefused(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("f.toml"), "#".repeat(2048));

    assertThat(TomlFile.read(file, "f.toml", 2048).parse("").entries()).isEmpty();
    assertThatThrownBy(() -> TomlFile.read(file, "f.toml", 1024))
        .hasMessage("f.toml is larger than the limit of 1 KiB.");
  }
}
