package dev.swiftmark.targets.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CFilesTest {
  private static CFiles of(String... namesAndTexts) {
    TreeMap<String, Content> files = new TreeMap<>();
    for (int i = 0; i < namesAndTexts.length; i += 2)
      files.put(namesAndTexts[i], Content.of(namesAndTexts[i + 1]));
    return new CFiles(files);
  }

  @Test
  void aFileThatAnotherIncludesIsNotCompiledAgain() {
    CFiles files = of("all.c", "#include \"parts/a.c\"", "parts/a.c", "", "b.S", "", "c.h", "");

    assertThat(files.units()).containsExactly("all.c", "b.S");
  }

  @Test
  void aFileNeedsOnlyWhatItIncludesUnlessAMacroNamesThat() {
    CFiles files =
        of(
            "a.c", "# include <hal/a.h>",
            "b.c", "#include CONFIG",
            "inc/hal/a.h", "#include \"../b.h\"",
            "inc/b.h", "#include <hal/a.h>",
            "other.h", "");

    assertThat(files.neededBy(List.of("a.c"))).containsOnlyKeys("a.c", "inc/hal/a.h", "inc/b.h");
    assertThat(files.neededBy(List.of("b.c"))).containsKey("other.h").doesNotContainKey("a.c");
  }

  @ParameterizedTest
  @CsvSource({
    "Bridge.h, uart.h, Bridge.h",
    "hbridge.h, src/App-Bridging-Header.h, src/App-Bridging-Header.h",
    "BridgingHeader.h, old/BridgingHeader.h, BridgingHeader.h",
    "a/Bridging.h, b/Bridging.h,",
    "hbridge.h, i2c_bridge.h,",
    "hbridge.h, uart.h,"
  })
  void theBridgingHeaderIsKnownByItsName(String one, String other, String expected) {
    assertThat(of(one, "", other, "").bridgingHeader().orElse(null)).isEqualTo(expected);
  }

  @Test
  void clangGetsWhatSwiftcWouldPassToIt() {
    List<String> words = List.of("-DA", "-Xcc", "-DB", "-I", "/x", "-Xlinker", "-Iz", "-I/y");

    assertThat(Flags.locate(words, Path.of("/")).forClang()).containsExactly("-DB", "-I/x", "-I/y");
  }
}
