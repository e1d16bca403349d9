package dev.swiftmark.harness.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.fake.OnAFakeMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class OverlayTest extends OnAFakeMachine {
  private Path checkout() {
    return folder.resolve("commit");
  }

  private Overlay overlay(String place) throws IOException {
    Path tree = Files.createDirectories(folder.resolve("project/.git")).resolveSibling("");
    return new Overlay(
        new GitTree(machine.newCommand().host(), tree), List.of(tree.resolve(place)));
  }

  private void commit(String name, String text) throws IOException {
    FileUtils.write(checkout().resolve(name).toFile(), text, UTF_8);
  }

  @Test
  void onlyASourceCanAddOrRemoveAProgram() throws IOException {
    machine.write("B/a.swift", "a");
    machine.write("B/.build/generated.swift", "");
    commit("B/a.swift", "a");
    assertThat(overlay("B").from(checkout()))
        .isEqualTo(new Overlay.Difference(false, false, false));

    machine.write("B/a.swift", "edited");
    assertThat(overlay("B").from(checkout())).isEqualTo(new Overlay.Difference(false, false, true));
    machine.write("B/Package.resolved", "");
    commit("B/gone.swift", "");
    assertThat(overlay("B").from(checkout())).isEqualTo(new Overlay.Difference(false, true, true));
    machine.write("B/new/main.swift", "");
    assertThat(overlay("B").from(checkout()).adds()).isTrue();
  }

  @Test
  void itsLinksLeadToTheCommitsCode() throws IOException {
    Path today = machine.write("Lib.swift", "today");
    Path main = machine.write("B/main.swift", "main");
    Files.createSymbolicLink(main.resolveSibling("near.swift"), Path.of("../Lib.swift"));
    Files.createSymbolicLink(main.resolveSibling("far.swift"), today);
    commit("Lib.swift", "then");
    commit("B/gone.swift", "");

    overlay("B").layOver(checkout());

    assertThat(checkout().resolve("B").toFile().list())
        .containsOnly("main.swift", "near.swift", "far.swift");
    assertThat(checkout().resolve("B/near.swift")).hasContent("then");
    assertThat(checkout().resolve("B/far.swift")).hasContent("then");
  }

  @Test
  void aLinkOfTheCommitsLeadsNoWriteOutOfIt() throws IOException {
    machine.write("B/inner/a.swift", "today");
    Path outside = Files.createDirectories(folder.resolve("outside/inner"));
    Files.writeString(outside.resolve("a.swift"), "precious");
    Files.createSymbolicLink(
        Files.createDirectories(checkout()).resolve("B"), folder.resolve("outside"));

    overlay("B/inner").layOver(checkout());

    assertThat(outside.resolve("a.swift")).hasContent("precious");
    assertThat(checkout().resolve("B/inner/a.swift")).hasContent("today");
  }
}
