package dev.swiftmark.harness.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.build.Sources;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderTest {
  private static boolean fits(String source, String target) throws IOException {
    return NotMeasured.isPossible(() -> Header.of(Sources.of(source)).requireFitFor(target));
  }

  @Test
  void onlyTheOpeningCommentCountsAndARemarkIsNoTarget() throws IOException {
    String limited = "// A claim,\n// in two lines.\n\n// swiftmark-targets: linux-* (not wasm)\n";

    assertThat(Header.of(Sources.of(limited)).sentence()).isEqualTo("A claim, in two lines.");
    assertThat(fits(limited, "linux-static")).isTrue();
    assertThat(fits(limited, "wasm")).isFalse();
    assertThat(fits("print(1)\n" + limited, "wasm")).isTrue();
  }

  @Test
  void everyBuiltInProgramOpensWithASentence() throws IOException {
    assertThat(BuiltIn.all())
        .allSatisfy(each -> assertThat(Header.of(each.sources()).sentence()).endsWith("."));
  }

  @Property(seed = "6")
  void aProgramFitsTheTargetsThatItNamesAndNoOthers(
      @ForAll @Size(min = 1, max = 4)
          List<@CharRange(from = 'a', to = 'c') @StringLength(min = 1, max = 2) String> named,
      @ForAll @CharRange(from = 'a', to = 'c') @StringLength(min = 1, max = 2) String target,
      @ForAll boolean commas)
      throws IOException {
    String source = "// swiftmark-targets: " + String.join(commas ? ", " : " ", named);

    assertThat(fits(source, target)).isEqualTo(named.contains(target));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFF// swiftmark-targets: macos\r\n",
        "\t  //swiftmark-targets : macos\n",
        "// A claim.\r// Swiftmark-Targets: macos\r",
        "#!/usr/bin/swift\n///\u00a0swiftmark-targets:\u00a0macos\n",
        "/* A licence. */\n// swiftmark-targets: macos\n",
        "/*\n * swiftmark-targets: macos\n */"
      })
  void aSettingIsFoundHoweverTheCommentWasTypedAndSaved(String opening) {
    assertThat(Header.of(Sources.of(opening + "print(1)")).setting("targets")).hasValue("macos");
    assertThat(Header.of(Sources.of("print(1)\n" + opening)).setting("targets")).isEmpty();
  }
}
