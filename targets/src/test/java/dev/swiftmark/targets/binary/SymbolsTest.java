package dev.swiftmark.targets.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.NotMeasured;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SymbolsTest {
  @Test
  void aFileThatIsCutShortIsRefused(@TempDir Path folder) throws IOException {
    Path file =
        Files.write(
            folder.resolve("main"),
            Arrays.copyOf(
                ByteBuffer.allocate(7).putInt(Elf.MAGIC).put(new byte[] {2, 1, 1}).array(), 30));
    assertThatThrownBy(() -> Size.of(file))
        .isInstanceOf(NotMeasured.class)
        .hasMessageContaining("cut short");
  }

  @Test
  void aLinkMapWithAnImpossibleSizeIsRefused(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve(Symbols.LINK_MAP), "- 10 " + "f".repeat(20) + " a.o:(f)");

    assertThatThrownBy(() -> Symbols.of(folder.resolve("a.wasm"))).isInstanceOf(NotMeasured.class);
  }

  @Test
  void anAssociatedTypeBelongsToItsProtocolsModule() {
    assertThat(Symbols.module("$s7Element3Kit1PPTl")).isEqualTo("Kit");
    assertThat(Symbols.module("$s" + "1a".repeat(20_000) + "Tl".repeat(20_000))).isEqualTo("a");
  }
}
