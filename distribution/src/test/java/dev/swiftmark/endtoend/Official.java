package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.swiftmark.speed.LoopbackMirror;
import dev.swiftmark.speed.Tarball;
import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Lock;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;
import org.apache.commons.io.FileUtils;

/** swift.org's own compiler, whose files are kept beside the checkout. */
final class Official {
  static final String VERSION = "6.3.1";

  private Official() {}

  /**
   * Installs it into the home that the tests share, unless it is there, and returns its selector.
   * The test is skipped where it cannot be had.
   */
  static synchronized String toolchain(Swiftmark swiftmark) throws Exception {
    Path parts = Needs.sharedData("toolchains");
    assumeTrue(StandIns.CPU.equals("x86_64"), "The copy of swift.org's compiler is for x86_64.");
    Needs.programs("xz", "gcc", "ld.gold");
    Path home = Files.createDirectories(Path.of(swiftmark.environment().get("SWIFTMARK_HOME")));
    try (Lock held = Lock.exclusive(home.resolve("official.lock"), () -> {})) {
      if (!Files.exists(folderIn(home).resolve("swiftmark.properties")))
        install(swiftmark, parts, home);
    }
    return VERSION;
  }

  static Path folderIn(Path home) {
    return home.resolve("store/swift-" + VERSION);
  }

  private static void install(Swiftmark swiftmark, Path parts, Path home) throws Exception {
    // The archive takes over a gigabyte, and the temporary folder may be in memory.
    Path site = home.resolve("official-site");
    FileUtils.deleteDirectory(site.toFile());
    try (LoopbackMirror mirror = StandIns.mirrorIn(site)) {
      Path archive = mirror.toolchain(VERSION);
      repack(parts, archive);
      mirror.sign(archive);
      swiftmark.servedBy(mirror).run("toolchain install " + VERSION).expect(0);
      assertThat(mirror.requests()).anyMatch(path -> path.endsWith(".tar.gz.sig"));
    } finally {
      FileUtils.deleteQuietly(site.toFile());
    }
  }

  /** swift.org serves gzip. Compressing would take longer than all the rest of the install. */
  private static void repack(Path parts, Path archive) throws Exception {
    var join = new ProcessBuilder("cat");
    for (Path part : Folders.list(parts))
      if (part.getFileName().toString().startsWith(LoopbackMirror.tag(VERSION)))
        join.command().add(part.toString());
    Process xz =
        ProcessBuilder.startPipeline(List.of(join, new ProcessBuilder("xz", "-dcT0"))).get(1);
    try (OutputStream gzip = Tarball.gzip(archive, Deflater.NO_COMPRESSION)) {
      xz.getInputStream().transferTo(gzip);
    }
    assertThat(xz.waitFor()).as("the status of xz").isZero();
  }
}
