package dev.swiftmark.toolchains.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.swiftmark.testing.AcceptedShare;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.StatisticsReport;
import org.apache.commons.compress.archivers.cpio.CpioArchiveEntry;
import org.apache.commons.compress.archivers.cpio.CpioArchiveOutputStream;
import org.apache.commons.compress.archivers.cpio.CpioConstants;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@StatisticsReport(onFailureOnly = true)
class UnpackerTest {
  @TempDir Path outside;

  /** Entries are written {@code file}, {@code link -> target} or {@code hard => target}. */
  private static InputStream archive(List<String> entries) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var tar = new TarArchiveOutputStream(new GzipCompressorOutputStream(bytes))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (String line : entries) {
        String[] parts = line.split(" [-=]> ", -1);
        byte kind =
            parts.length == 1
                ? TarConstants.LF_NORMAL
                : line.contains("->") ? TarConstants.LF_SYMLINK : TarConstants.LF_LINK;
        var entry = new TarArchiveEntry(parts[0], kind, true);
        if (parts.length == 1) entry.setSize(1);
        else entry.setLinkName(parts[1]);
        tar.putArchiveEntry(entry);
        if (parts.length == 1) tar.write('x');
        tar.closeArchiveEntry();
      }
    }
    return new ByteArrayInputStream(bytes.toByteArray());
  }

  private static Path unpack(Path outside, List<String> entries) throws IOException {
    Path root = Files.createDirectory(outside.resolve("root"));
    var unpacker = new Unpacker(root, name -> !name.contains("unused"));
    unpacker.unpackCompressedTar(archive(entries));
    unpacker.link();
    return root;
  }

  @Test
  void keepsFilesAndLinksAndLeavesOutWhatIsNotWanted() throws IOException {
    Path root =
        unpack(
            outside,
            List.of("./bin/b -> a", "./bin/a", "./bin/c => ./bin/a", "./unused", "./d -> /bin/a"));

    assertThat(Stream.of("bin/a", "bin/b", "bin/c", "d").map(root::resolve))
        .allSatisfy(file -> assertThat(file).hasContent("x"));
    assertThat(root.resolve("unused")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../evil",
        "a/../../evil",
        "link -> ..",
        "link -> a/../../evil",
        "hard => ../evil"
      })
  void refusesAnEntryThatLeadsOutside(String entry) {
    assertThatThrownBy(() -> unpack(outside, List.of(entry))).hasMessageContaining("leads outside");
  }

  @Provide
  Arbitrary<List<String>> entries() {
    var path =
        Arbitraries.of("a", "b", ".", "..")
            .list()
            .ofMinSize(1)
            .ofMaxSize(3)
            .map(parts -> String.join("/", parts));
    var anchored = Combinators.combine(Arbitraries.of("", "", "/"), path).as(String::concat);
    return Combinators.combine(anchored, Arbitraries.of("", " -> ", " -> ", " => "), anchored)
        .as((name, arrow, target) -> arrow.isEmpty() ? name : name + arrow + target)
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Property(seed = "1", tries = 600)
  void nothingEverLandsOrLeadsOutside(@ForAll("entries") List<String> entries) throws IOException {
    Path folder = Files.createTempDirectory("unpacker").toRealPath();
    var share = new AcceptedShare("archives", 8);
    try {
      unpack(folder, entries);
      share.accepted();
    } catch (IOException refused) {
      share.refused();
      // Refusing is as good as unpacking safely.
    }
    try (var all = Files.walk(folder)) {
      for (Path path : all.skip(1).filter(Files::exists).toList()) {
        assertThat(path.toRealPath()).startsWithRaw(folder.resolve("root"));
      }
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }

  private static byte[] cpio() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var cpio = new CpioArchiveOutputStream(bytes, CpioConstants.FORMAT_OLD_ASCII, 1)) {
      cpio.putArchiveEntry(new CpioArchiveEntry(CpioConstants.FORMAT_OLD_ASCII, "bin/a", 1));
      cpio.write('x');
      cpio.closeArchiveEntry();
    }
    return bytes.toByteArray();
  }

  @Property(generation = GenerationMode.EXHAUSTIVE)
  void aDamagedHeaderIsReadOrRefused(
      @ForAll boolean isTar, @ForAll @IntRange(max = 160) int offset, @ForAll boolean digit)
      throws IOException {
    byte[] plain = isTar ? new GZIPInputStream(archive(List.of("bin/a"))).readAllBytes() : cpio();
    plain[offset] = digit ? (byte) '7' : -1;
    var packed = new ByteArrayOutputStream();
    try (var gzip = new GzipCompressorOutputStream(packed)) {
      gzip.write(plain);
    }
    var bytes = new ByteArrayInputStream(packed.toByteArray());
    // Nothing is wanted, so nothing is written.
    var unpacker = new Unpacker(Path.of("root"), name -> false);

    Throwable thrown =
        catchThrowable(
            () -> {
              if (isTar) unpacker.unpackCompressedTar(bytes);
              else unpacker.unpackCompressedCpio(bytes);
            });

    var share = new AcceptedShare(isTar ? "tar headers" : "cpio headers", 40);
    if (thrown == null) {
      share.accepted();
    } else {
      assertThat(thrown).isInstanceOf(IOException.class);
      share.refused();
    }
  }

  @Test
  void aHeaderCannotAskForAllTheMemory() {
    // LZMA's, with a dictionary of 1 GiB.
    byte[] header =
        Arrays.copyOf(new byte[] {0x5d, 0, 0, 0, 0x40, -1, -1, -1, -1, -1, -1, -1, -1}, 64);
    var unpacker = new Unpacker(outside, name -> true);

    assertThatThrownBy(() -> unpacker.unpackCompressedTar(new ByteArrayInputStream(header)))
        .isInstanceOf(IOException.class)
        .hasStackTraceContaining("MemoryLimitException");
  }
}
