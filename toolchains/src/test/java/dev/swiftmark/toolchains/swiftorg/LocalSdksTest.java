package dev.swiftmark.toolchains.swiftorg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalSdksTest {
  @TempDir Path folder;

  /** Each call stands for another command. */
  private SdkBundle open(Object name) throws IOException {
    Home home = new Home(folder.resolve("home"));
    Console console = Console.silent();
    return new LocalSdks(
            new Store(home, console), home.cache(), console, List.of(folder.resolve("installed")))
        .open(List.of(name.toString()))
        .get(0);
  }

  private Path write(String name, String text) throws IOException {
    FileUtils.write(folder.resolve(name).toFile(), text, UTF_8);
    return folder.resolve(name);
  }

  private Path bundle(String name, String triple, String... ids) throws IOException {
    StringJoiner artifacts = new StringJoiner(",", "{\"artifacts\": {", "}}");
    for (String id : ids)
      artifacts.add("\"%s\": {\"variants\": [{\"path\": \"sdk.json\"}]}".formatted(id));
    write(name + "/info.json", artifacts.toString());
    write(name + "/sdk.json", "{\"targetTriples\": {\"%s\": {}}}".formatted(triple));
    return folder.resolve(name);
  }

  @ParameterizedTest
  @CsvSource({
    "wasm32-unknown-wasi, WASM",
    "wasm32-unknown-wasip1, WASM",
    "aarch64-swift-linux-musl, STATIC_LINUX",
    "armv7-unknown-linux-androideabi24, ANDROID"
  })
  void theTripleTellsWhatAVendorsBundleIsFor(String triple, SdkKind kind) throws IOException {
    assertThat(open(bundle("any", triple, "acme")).main().flatMap(SdkArtifact::kind))
        .contains(kind);
  }

  @Test
  void theAccountsHomeIsSearchedWhereHomeIsAnotherFolder() {
    Path account = Path.of("/user");

    assertThat(LocalSdks.places(Optional.empty(), Path.of("/github/home"), account))
        .containsSubsequence(
            Path.of("/github/home/.swiftpm/swift-sdks"), Path.of("/user/.swiftpm/swift-sdks"));
    assertThat(LocalSdks.places(Optional.empty(), account, account)).doesNotHaveDuplicates();
  }

  @Test
  void anIdSettlesATieAndKeepsTheOtherVariant() throws IOException {
    bundle("installed/a.artifactbundle", "wasm32-unknown-wasip1", "a", "b", "b-embedded");
    write("installed/damaged.artifactbundle/info.json", "{");

    assertThat(open("b").artifacts())
        .extracting(SdkArtifact::id)
        .containsExactly("b", "b-embedded");
    assertThat(open("b-embedded").main().map(SdkArtifact::id)).contains("b-embedded");
    assertThatThrownBy(() -> open("c")).hasMessageContaining("installed only a, b, b-embedded");
  }

  @Test
  void aFoldersHashFollowsItsContentsAndNotItsPlace() throws IOException {
    Path one = bundle("one", "wasm32-unknown-wasi", "acme");
    Path two = bundle("two", "wasm32-unknown-wasi", "acme");
    assertThat(open(one).hash()).isEqualTo(open(two).hash());

    write("two/lib/libc.a", "patched");

    assertThat(open(two).hash()).isNotEqualTo(open(one).hash());
    assertThat(open(two).artifacts().get(0).triples().get(0).fingerprint())
        .isEqualTo(open(two).hash());
  }

  @Test
  void aZipIsUnpackedOnce() throws IOException {
    Path archive = folder.resolve("acme.artifactbundle.zip");
    try (var zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (Path file : Folders.list(bundle("acme", "wasm32-unknown-wasi", "acme"))) {
        zip.putNextEntry(new ZipEntry("acme.artifactbundle/" + file.getFileName()));
        Files.copy(file, zip);
      }
    }
    Path mark = Files.createFile(open(archive).folder().resolve("mark"));

    assertThat(open(archive).main().map(SdkArtifact::id)).contains("acme");
    assertThat(mark).exists();
  }

  @ParameterizedTest
  @CsvSource({
    "page.tar.gz, not a whole .tar.gz",
    "page.zip, not a whole .tar.gz",
    "empty, holds no info.json",
    "damaged, info.json is missing or not JSON",
    "threads, builds for wasm32-unknown-wasip1-threads",
    "absent, has installed none"
  })
  void whatIsNoUsableBundleIsRefusedAndNotKept(String name, String cause) throws IOException {
    write("page.tar.gz", "<html>");
    write("page.zip", "<html>");
    write("empty/readme", "");
    write("damaged/info.json", "{");
    bundle("threads", "wasm32-unknown-wasip1-threads", "acme");

    assertThatThrownBy(() -> open(folder.resolve(name)))
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll(name, cause);
    assertThat(Folders.list(folder.resolve("home/store"))).isEmpty();
  }
}
