package dev.swiftmark.toolchains.swiftorg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.download.Downloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignaturesTest {
  private static List<String> fingerprintsIn(Path file) throws IOException {
    return new Signatures(new Downloads(Console.silent()), file.toUri(), Set.of())
        .keys().stream().map(Signatures::fingerprint).toList();
  }

  @Test
  void everyPinnedKeyIsInTheRealFileEvenWhenItComesCompressed(@TempDir Path folder)
      throws IOException {
    Path keys = Needs.sharedData("swift-org").resolve("keys/all-keys.asc");
    try (var gzip = new GZIPOutputStream(Files.newOutputStream(folder.resolve("keys")))) {
      Files.copy(keys, gzip);
    }

    assertThat(fingerprintsIn(keys))
        .containsAll(Signatures.SWIFT_ORG)
        .hasSizeGreaterThanOrEqualTo(13);
    assertThat(fingerprintsIn(folder.resolve("keys"))).isEqualTo(fingerprintsIn(keys));
  }

  @Test
  void aRenewedKeyKeepsItsFingerprint() throws IOException {
    assertThat(fingerprintsIn(Needs.sharedData("keys-renewed").resolve("swift-release-keys.asc")))
        .isNotEmpty()
        .isSubsetOf(Signatures.SWIFT_ORG);
  }
}
