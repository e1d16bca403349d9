package dev.swiftmark.toolchains.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    try {
      unpack(folder, entries);
    } catch (IOException refused) {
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
}
