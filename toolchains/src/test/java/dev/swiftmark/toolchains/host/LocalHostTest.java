package dev.swiftmark.toolchains.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.toolchains.base.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class LocalHostTest {

  private Completed run(Command command) throws IOException {
    try (var host = new LocalHost(Console.silent())) {
      return host.run(command);
    }
  }

  @Test
  void aCommandGetsNoInputAndOnlyItsOwnEnvironment() throws IOException {
    assertThat(run(Command.of("/bin/cat")).succeeded()).isTrue();
    assertThat(run(Command.of("/usr/bin/env").withEnvironment(Map.of("A", "b"))).stdout())
        .isEqualTo("A=b\n");
  }

  @Test
  void verboseShowsNoInheritedValue() throws IOException {
    var shown = new ByteArrayOutputStream();
    Command command =
        Command.of("/usr/bin/env", "MIRROR=https://me:pw@host/")
            .inheriting(System.getenv().keySet().toArray(String[]::new))
            .withEnvironment(
                Map.of("A", "b", "HTTPS_PROXY", "me:pw@proxy", "PATH", System.getenv("PATH")));

    try (var host = new LocalHost(new Console(new PrintStream(shown, true, UTF_8), false, true))) {
      assertThat(host.run(command).stdout()).contains("HOME=", "HTTPS_PROXY=me:pw@proxy");
    }

    assertThat(shown.toString(UTF_8)).isEqualTo("A=b /usr/bin/env 'MIRROR=https://***@host/'\n");
  }

  @Test
  void aCommandEndsAtItsLimit() throws IOException {
    assertThat(run(Command.of("/bin/sleep", 60).within(Duration.ofMillis(50))).timedOut()).isTrue();
  }

  @Property(seed = "1", tries = 50)
  void aPastedCommandGetsTheSameWords(@ForAll("words") List<String> words) throws Exception {
    String line = Command.of("printf", "<%s>", words).pasteable();

    byte[] printed = new ProcessBuilder("sh", "-c", line).start().getInputStream().readAllBytes();

    assertThat(new String(printed, UTF_8))
        .isEqualTo(words.stream().map(word -> "<" + word + ">").collect(joining()));
  }

  @Provide
  Arbitrary<List<String>> words() {
    return Arbitraries.strings()
        .withChars("ab '\"$`\\*;\n~#=")
        .ofMaxLength(6)
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }
}
