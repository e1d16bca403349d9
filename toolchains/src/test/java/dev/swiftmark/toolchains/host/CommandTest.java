package dev.swiftmark.toolchains.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class CommandTest {
  @Provide
  Arbitrary<List<String>> words() {
    return Arbitraries.strings().withChars("a= \t\n'\"\\$").ofMaxLength(6).list().ofMaxSize(4);
  }

  @Property(seed = "1", tries = 300)
  void splittingUndoesQuoting(@ForAll("words") List<String> words) {
    assertThat(Command.split(Command.of(words).whole())).isEqualTo(words);
  }

  @Example
  void anotherMachineGetsTheVariablesThatOurShellAlreadyHas() {
    Command command = Command.of("main").withEnvironment(Map.of("http_proxy", "near"));

    assertThat(command.pasteable()).isEqualTo("main");
    assertThat(command.whole()).isEqualTo("http_proxy=near main");
  }
}
