package dev.swiftmark.harness.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceFilesTest {
  @TempDir Path project;

  @BeforeEach
  void writeSources() throws IOException {
    for (String file : List.of("all/own/a.swift", "elsewhere/b.swift")) {
      Files.createDirectories(project.resolve(file).getParent());
      Files.writeString(project.resolve(file), "print(1)");
    }
  }

  private void link(String name, String target) throws IOException {
    Files.createSymbolicLink(project.resolve(name), Path.of(target));
  }

  private List<Path> found() throws IOException {
    return SourceFiles.under(project.resolve("all")).stream().map(project::relativize).toList();
  }

  @Test
  void aLinkedFolderIsFollowedAndNoCycleIs() throws IOException {
    link("all/linked", "../elsewhere");
    link("all/self", ".");
    link("all/own/up", "../..");
    link("elsewhere/back", "../all");

    assertThat(found()).containsExactly(Path.of("all/linked/b.swift"), Path.of("all/own/a.swift"));
  }

  @Test
  void aProgramGetsEachFileOnceByItsOwnPath() throws IOException {
    link("all/alias", "own");

    assertThat(found()).containsExactly(Path.of("all/own/a.swift"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gone", "gone.swift", "v1.2"})
  void aBrokenLinkIsNamedUnlessItIsToAnotherKindOfFile(String name) throws IOException {
    link("all/data.json", "absent");
    assertThat(found()).hasSize(1);

    link("all/own/" + name, "../absent");

    assertThatThrownBy(this::found)
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll("own/" + name, "../absent");
  }
}
