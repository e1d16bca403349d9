package dev.swiftmark.targets.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.targets.linux.LinuxDynamic;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepTest {
  @TempDir Path folder;

  private String key(String fingerprint, String source, Optimization level, String... flags)
      throws IOException {
    var identity =
        new Toolchain.Identity("t", "6", "x86_64-pc-linux-gnu", false, "", fingerprint, Map.of());
    var toolchain =
        new Toolchain(
            new LocalHost(Console.silent()),
            folder,
            folder,
            folder,
            folder,
            Map.of(),
            null,
            identity);
    var sources = new Sources(Map.of("a.swift", new Content(source.getBytes(UTF_8))));
    var build = new Build(toolchain, sources, level, Flags.resolve(List.of(flags), folder));
    return new LinuxDynamic().recipe(toolchain, null, null).program(build, Variant.PLAIN).key();
  }

  @Test
  void theKeyIsAllThatReachesTheCompiler() throws IOException {
    assertThat(key("f", "1", Optimization.O)).isEqualTo(key("f", "1", Optimization.O));
    assertThat(
            List.of(
                key("f", "1", Optimization.O),
                key("g", "1", Optimization.O),
                key("f", "2", Optimization.O),
                key("f", "1", Optimization.Osize),
                key("f", "1", Optimization.O, "-DA", "B"),
                key("f", "1", Optimization.O, "-DAB")))
        .doesNotHaveDuplicates();
  }
}
