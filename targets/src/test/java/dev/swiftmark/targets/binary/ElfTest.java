package dev.swiftmark.targets.binary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.NotMeasured;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ElfTest {
  private static final String STRINGS = "\0.text\0f\0libx.so\0/lib/ld.so\0/a:/b\0";
  private static final int LENGTH = 640;

  /** For x86_64, with 16 bytes of code, of which the symbol f has 10. */
  private static ByteBuffer program() {
    ByteBuffer elf = ByteBuffer.allocate(LENGTH).putInt(Elf.MAGIC).order(ByteOrder.LITTLE_ENDIAN);
    elf.put(4, new byte[] {2, 1, 1}).putChar(18, (char) 62).putLong(32, 64).putLong(40, 320);
    elf.putChar(54, (char) 56).putChar(58, (char) 64);
    elf.putChar(56, (char) 2).putChar(60, (char) 5).putChar(62, (char) 2);
    // Segments: what is loaded, and the loader's name.
    elf.putInt(64, 1).putLong(64 + 32, 32).putInt(120, 3).putLong(120 + 8, 192 + name("/lib"));
    elf.put(192, STRINGS.getBytes(UTF_8));
    elf.putInt(240, name("f")).putChar(246, (char) 1).putLong(256, 10);
    elf.putLong(264, 1).putLong(272, name("libx")).putLong(280, 29).putLong(288, name("/a"));
    // Sections, each with its type, offset and size: code, strings, symbols and the dynamic table.
    int[][] sections = {{1, 176, 16}, {3, 192, 48}, {2, 240, 24}, {6, 264, 32}};
    for (int i = 0; i < sections.length; i++) {
      int entry = 384 + 64 * i;
      elf.putInt(entry + 4, sections[i][0]).putInt(entry + 40, 2).putLong(entry + 56, 24);
      elf.putLong(entry + 24, sections[i][1]).putLong(entry + 32, sections[i][2]);
    }
    return elf.putInt(384, name(".text")).putLong(384 + 8, 6);
  }

  private static int name(String start) {
    return STRINGS.indexOf("\0" + start) + 1;
  }

  @Test
  void readsSizesSymbolsAndLibraries(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("main"), program().array());
    Elf elf = Elf.open(file);

    assertThat(Size.of(file).details())
        .isEqualTo(Map.of("code", 16L, "data", 0L, "other", LENGTH - 16L));
    assertThat(elf.flashImage().bytes()).isEqualTo(32);
    assertThat(elf.needed()).containsExactly("libx.so");
    assertThat(elf.loader()).contains(Path.of("/lib/ld.so"));
    assertThat(elf.runPath()).containsExactly(Path.of("/a"), Path.of("/b"));
    assertThat(Symbols.of(file)).isEqualTo(Map.of("f", 10L));
  }

  @Test
  void aFileThatIsCutShortIsRefused(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("main"), Arrays.copyOf(program().array(), 400));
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
