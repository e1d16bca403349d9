package dev.swiftmark.targets.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.binary.ByteShares.OwnObject;
import dev.swiftmark.targets.binary.ByteShares.Share;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource({
    "$s4main3DogCMn, main",
    "$e3Kit3runyyF, Kit",
    "$s10Foundation4DataV5countSivg, Foundation",
    "$sSa6appendyyxnF4main3DogC_Tg5, Swift",
    "$ss23_ContiguousArrayStorageCMn, Swift",
    "$s7Element3Kit1PPTl, Kit",
    "$s7ElementSTTl, Swift",
    "$s7ElementQzSgWOh, Swift",
    "$s7Element3Kit1PPQzSgWOh, Kit",
    "$sSS3KitE5shoutSSyF, Kit",
    "$sSi3Kit1PAAMc, Kit",
    "$s10Foundation4DataV4mainE3hexSSvg, main",
    "$ss10ArraySliceV0A5IndexV3KitE1fyyF, Kit"
  })
  void aSymbolIsOfTheModuleThatDeclaresIt(String symbol, String module) {
    assertThat(new MangledModules(List.of("main", "Kit"), List.of(symbol)).of(symbol))
        .isEqualTo(module);
  }

  @Test
  void aHugeNameIsRead() {
    String symbol = "$s" + "1a".repeat(20_000) + "Tl".repeat(20_000);

    assertThat(new MangledModules(List.of("a"), List.of(symbol)).of(symbol)).isEqualTo("a");
  }

  @Test
  void aMachOMapChargesLiteralsAndNumberedSymbolsToTheirObjects(@TempDir Path folder)
      throws IOException {
    Files.writeString(
        folder.resolve(Symbols.LINK_MAP),
        """
        # Object files:
        [  1] main.o
        [  2] /cache/key/Kit.o
        # Sections:
        0x9000\t0x10\t__DATA\t__bss
        # Symbols:
        0x1000\t0x10\t[  1] _mainTv_r
        0x1010\t0x20\t[  2] literal string: hello
        0x1030\t0x04\t[  2] l__swift5_reflection_descriptor.19
        0x1034\t0x04\t[  2] _symbolic Si
        0x1038\t0x08\t[  1] _$s4main1f33_3F1C09FC584B7D0220F89A8AF3A9EC6BLLyyF
        0x9000\t0x10\t[  1] _zeroes
        """);
    var objects =
        List.of(
            new OwnObject(folder.resolve("a/main.o"), "main", text -> "main"),
            new OwnObject(folder.resolve("key/Kit.o"), "Kit", text -> "Kit"));

    assertThat(ByteShares.of(folder.resolve("main"), objects, List.of("main", "Kit")))
        .isEqualTo(
            Map.of(
                new Share("main", "(top-level constants of main)"), 16L,
                new Share("Kit", "(literals of Kit)"), 32L,
                new Share("Kit", "(reflection and metadata records of Kit)"), 8L,
                new Share("main", "$s4main1f" + Symbols.ANY_FILE + "LLyyF"), 8L));
  }
}
