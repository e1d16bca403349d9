package dev.swiftmark.toolchains.android;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.toolchains.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@StatisticsReport(onFailureOnly = true)
class NdkTest {
  private static void install(Path ndk, String revision) throws IOException {
    Files.createDirectories(ndk.resolve("toolchains/llvm/prebuilt/linux-x86_64"));
    Files.writeString(ndk.resolve("source.properties"), "Pkg.Revision = " + revision, ISO_8859_1);
  }

  @Test
  void ofAnSdksNdksTheNewestOfTheRightReleaseIsTaken(@TempDir Path folder) throws IOException {
    for (String revision : List.of("27.0.12077973", "27.3.13750724", "28.2.13676358"))
      install(folder.resolve(revision), revision);

    assertThat(Ndk.newest(folder, 27).map(Ndk::revision)).contains("27.3.13750724");
    assertThat(Ndk.newest(folder, 30)).isEmpty();
  }

  @Provide
  Arbitrary<String> revisions() {
    return Fuzz.madeOf("27.", "27", ".", "99999999999", "-beta1", "\r\n", "é", "\\u", " ");
  }

  @Property(seed = "1", tries = 200)
  void anyRevisionIsReadOrPassedOver(@ForAll("revisions") String revision) throws IOException {
    Path folder = Files.createTempDirectory("ndk");
    try {
      install(folder.resolve("one"), revision);

      var found = Ndk.newest(folder, 27);
      assertThat(found.stream()).allMatch(ndk -> ndk.revision().startsWith("27."));
      var share = new AcceptedShare("revisions", 5);
      if (found.isPresent()) share.accepted();
      else share.refused();
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }
}
