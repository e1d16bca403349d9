package dev.swiftmark.harness.sources.swiftpm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SwiftPackageTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .executable(name: "dispatch", targets: ["Tool"])       | true
          .executableTarget( name : "dispatch")                  | true
          let tool = "dispatch"; .executableTarget(name: tool)   | true
          .target(name: "dispatch"), .executable(name: "other")  | false
          .executableTarget(name: tool)                          | false
          """)
  void anExecutableWinsOverABuiltInName(String manifest, boolean wins, @TempDir Path root)
      throws IOException {
    Files.writeString(root.resolve("Package.swift"), manifest);

    assertThat(SwiftPackage.at(root, "dispatch").isPresent()).isEqualTo(wins);
  }
}
