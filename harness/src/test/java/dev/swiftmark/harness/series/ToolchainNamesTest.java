package dev.swiftmark.harness.series;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ToolchainNamesTest {
  @Test
  void aPathGoesByItsFolderUnlessAnotherToolchainHasThatName() {
    List<String> all =
        List.of("/opt/swift-6.3/", "/a/usr", "/b/usr", "6.2", "/opt/6.2", "docker:team/swift");
    var names =
        ToolchainNames.among(all.stream().map(each -> Configuration.of(each, "t", "local", "O")));

    assertThat(all)
        .map(names::brief)
        .containsExactly("swift-6.3", "/a/usr", "/b/usr", "6.2", "/opt/6.2", "docker:team/swift");
  }
}
