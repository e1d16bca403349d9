package dev.swiftmark.toolchains.swiftorg;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** swift.org's real files, which are kept beside the project. */
final class SharedData {
  private SharedData() {}

  static Path folder(String name) {
    Path folder = Path.of("../../shared/data", name).toAbsolutePath().normalize();
    assumeTrue(Files.isDirectory(folder), folder + " is absent");
    return folder;
  }
}
