package dev.swiftmark.harness.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MacroUsesTest {
  private static final String SOURCE =
      """
      /* class Model {
         var dogs */
      struct Other { var dogs = 0 }
      @Observable
      final class Model {
        var name = ""
        var dogs: [Dog] = []
        @Logged
        private func walk() { #log("walked") }
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "freestanding macro expansion #1 of log(in _77F5) in module main file m.swift line 9 column"
            + " 25 | 9",
        "member macro @Observable expansion #1 of Model in main | 4",
        "accessor macro @ObservationTracked expansion #1 of dogs in main.Model | 7",
        "peer macro @Logged expansion #1 of walk(in _77F5) in main.Model | 8",
        "accessor macro @Tracked expansion #1 of _generated in main.Model | 5",
        "freestanding macro expansion #1 of log in module main file m.swift line 90 column 1 | 0",
        "freestanding macro expansion #1 of log in module Other file o.swift line 9 column 1 | 0",
        "member macro @Observable expansion #1 of Absent in main | 0",
        "@__swiftmacro_unreadable | 0"
      })
  void anExpansionIsOfTheLineThatUsesItsMacro(String demangled, int line) {
    Program program = Program.of(new Sources(Map.of("Sources/m.swift", Content.of(SOURCE))));

    assertThat(new MacroUses(program).of(demangled).map(MacroUses.Use::line).orElse(0))
        .isEqualTo(line);
  }
}
