package dev.swiftmark.targets.wasm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WasmRuntimeTest {
  private static final String PROGRAMS_OWN =
      """
      The host is unreachable, says the call stack.
      Fatal error: String index is out of bounds
      """;

  @Test
  void aTrapIsNamedByTheRuntimesWordsAndNotTheProgramsOwn() {
    for (String runtimes :
        List.of(
            "wasm trap: wasm `unreachable` instruction executed",
            "Error: Trap: unreachable",
            "RuntimeError: unreachable",
            "[error] execution failed: unreachable, Code: 0x40a"))
      assertThat(WasmRuntime.trap(PROGRAMS_OWN + runtimes)).contains("a Swift trap");
    assertThat(WasmRuntime.trap(PROGRAMS_OWN)).isEmpty();
  }
}
