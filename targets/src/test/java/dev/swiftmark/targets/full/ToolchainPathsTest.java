package dev.swiftmark.targets.full;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.targets.binary.PaddedPaths;
import dev.swiftmark.toolchains.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolchainPathsTest {

  @ParameterizedTest
  @CsvSource({
    "/h/usr/lib/swift, DYNAMIC, 1, false",
    "/a/far/longer/home/usr/lib/swift, DYNAMIC, 1, false",
    "/usr/libexec/swift/lib/swift, DYNAMIC, 1, false",
    "/h/usr/libexec/swift/lib/swift, DYNAMIC, 2, true",
    "/a/far/longer/home/usr/libexec/swift/lib/swift, STATIC_SWIFT, 1, true"
  })
  void thePathsTakeTheSameRoomWhereverTheToolchainIs(
      Path resources, Linkage linkage, int addedByTheTools, boolean ownLoader) {
    var toolchain =
        new Toolchain(null, resources, resources, resources, resources, Map.of(), null, null);

    List<String> flags = ToolchainPaths.padding(toolchain, linkage);

    String runPath =
        (resources + "/linux:").repeat(addedByTheTools)
            + flags.get(1).replace("-rpath=", "")
            + "\0";
    assertThat(runPath.getBytes(UTF_8)).hasSize(PaddedPaths.RUN_PATH);
    assertThat(
            flags.stream()
                .filter(flag -> flag.startsWith("--dyld-prefix="))
                .map(flag -> flag.length() - "--dyld-prefix=".length()))
        .isEqualTo(ownLoader ? List.of(PaddedPaths.LOADER) : List.of());
  }
}
