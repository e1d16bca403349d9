package dev.swiftmark.toolchains.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"abc, 3", "解析, 4", "e\u0301, 1", "🐕, 2", "✅, 2", "±, 1"})
  void widthIsInColumns(String text, int columns) {
    assertThat(Characters.width(text)).isEqualTo(columns);
  }

  @Test
  void aControlCharacterIsSpeltAsAFilterWouldSpellIt() {
    String name = "a\u001bb\u202ec";

    assertThat(Folding.message(name + "\n")).isEqualTo("a\\x{1b}b\\x{202e}c\n");
    assertThat(name).matches(Pattern.compile(Characters.printable(name)));
  }

  @Test
  void aLineBreaksBeforeItsRemedy() {
    String cause = "word ".repeat(18) + "fails.";

    assertThat(Folding.fit("    " + cause + " Name another folder with --results."))
        .isEqualTo("    " + cause + "\n      Name another folder with --results.");
    assertThat(Folding.fit(cause + " To mend it: swiftmark toolchain install 6.2"))
        .endsWith("To mend it:\n  swiftmark toolchain install 6.2");
  }

  @Test
  void aShellReadsAFoldedCommandAsItWas() throws Exception {
    StringBuilder script =
        new StringBuilder("swiftmark() { for word; do echo \"$word\"; done; }\n");
    StringBuilder expected = new StringBuilder();
    for (int length = 90; length < 250; length++) {
      List<String> words =
          List.of("compare", "x".repeat(length), "it's #1 解 ".repeat(length / 9), "--opt", "O");
      String folded =
          Folding.fit("    " + Command.of("swiftmark", words).pasteable() + "  # on that machine");
      assertThat(folded.lines()).allMatch(line -> Characters.width(line) <= Folding.WIDTH);
      script.append(folded).append('\n');
      words.forEach(word -> expected.append(word).append('\n'));
    }
    Path file = Files.writeString(folder.resolve("script"), script);

    Process shell = new ProcessBuilder("sh", file.toString()).redirectErrorStream(true).start();

    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo(expected.toString());
  }
}
