package dev.swiftmark.targets.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SourcesTest {
  private static Sources of(String text) {
    return new Sources(Map.of("a.swift", new Content(text.getBytes(UTF_8))));
  }

  @Provide
  Arbitrary<String> decoys() {
    return Arbitraries.of(
            "// @main import Swiftmark\n",
            "// \"\r\n",
            "/* /* */ @main \n import Swiftmark */",
            "print(\"@main \\\" import Swiftmark\")\n",
            "let a = #\"\\\"#; let b = #\" \" @main\"#\n",
            "let c = \"\"\"\n\" @main\nimport Swiftmark /*\n\"\"\"\n",
            "let d = \"//\\(x[\"/\"])\"; ",
            "let e = \"\"\n",
            "#if true\n#endif\n",
            "@mainActor import SwiftmarkExtras\n")
        .list()
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 300)
  void onlyCodeCounts(
      @ForAll("decoys") String before,
      @ForAll boolean main,
      @ForAll boolean imports,
      @ForAll("decoys") String after) {
    Sources sources =
        of(before + (main ? "@main " : "") + (imports ? "import Swiftmark\r\n" : "") + after);

    assertThat(sources.declaresMain()).isEqualTo(main);
    assertThat(sources.importsSwiftmark()).isEqualTo(imports);
  }

  @Property(seed = "1")
  void anyTextCanBeRead(@ForAll("punctuation") String text) {
    assertThat(SwiftText.code(text).length()).isLessThanOrEqualTo(text.length());
  }

  @Provide
  Arbitrary<String> punctuation() {
    return Arbitraries.strings().withChars("\"#/*\\\n a").ofMaxLength(20);
  }

  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aLongRowOfHashesIsReadOnce() {
    assertThat(Sources.of("#".repeat(1 << 20) + " import Kit").imports()).containsExactly("Kit");
  }
}
