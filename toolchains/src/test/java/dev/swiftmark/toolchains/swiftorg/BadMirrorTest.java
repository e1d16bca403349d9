package dev.swiftmark.toolchains.swiftorg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.toolchains.Fuzz;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Downloads;
import dev.swiftmark.toolchains.host.OsRelease;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.statistics.StatisticsReport;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.io.FileUtils;

/** Whatever a mirror holds, it gives a value or a clear error. */
@StatisticsReport(onFailureOnly = true)
class BadMirrorTest {
  private static final HostPlatform NOBLE = new HostPlatform("ubuntu24.04", "x86_64");

  private final Path folder = Files.createTempDirectory("mirror");
  private final Downloads downloads = new Downloads(Console.silent());
  private final SigningKey key = SigningKey.create();
  private final byte[] tar = tar();
  private final byte[] archive = gzip(tar);
  private final byte[] signature = key.sign(archive);
  private final byte[] expired = key.expired().getEncoded();

  BadMirrorTest() throws Exception {}

  @AfterProperty
  void remove() throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }

  private static byte[] tar() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var tar = new TarArchiveOutputStream(bytes)) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      var entry = new TarArchiveEntry("top/usr/" + "long".repeat(30));
      entry.setModTime(0);
      tar.putArchiveEntry(entry);
      tar.closeArchiveEntry();
    }
    return bytes.toByteArray();
  }

  private static byte[] gzip(byte[] plain) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(bytes)) {
      gzip.write(plain);
    }
    return bytes.toByteArray();
  }

  private Path write(String name, byte[] content) throws IOException {
    FileUtils.writeByteArrayToFile(folder.resolve(name).toFile(), content);
    return folder.resolve(name);
  }

  private Path install(byte[] file, byte[] signed, byte[]... keys) throws IOException {
    var address = write("swift.tar.gz", file).toUri();
    write("swift.tar.gz.sig", signed);
    var signatures =
        new Signatures(
            downloads,
            write("keys", SigningKey.armoured(keys)).toUri(),
            Set.of(Signatures.fingerprint(key.pair().getPublicKey())));
    Path into = Files.createTempDirectory(folder, "into");
    SwiftOrg.unpack(downloads, address, signatures.checkFor(address), into);
    return into;
  }

  @Example
  void anExpiredKeyIsTrustedUntilAnyCopyOfItIsRevoked() throws Exception {
    assertThat(key.expired().getValidSeconds()).isEqualTo(86_400);
    assertThat(install(archive, signature, expired).resolve("usr")).isNotEmptyDirectory();
    assertThatThrownBy(() -> install(archive, signature, expired, key.revoked().getEncoded()))
        .hasMessageContaining("is revoked");
  }

  @Example
  void anArchiveWithoutItsEndIsNotCalledABadSignature() {
    assertThatThrownBy(
            () -> install(Arrays.copyOf(archive, archive.length / 2), signature, expired))
        .hasMessageContaining("cut short")
        .hasMessageNotContaining("signature");
  }

  @Provide
  Arbitrary<List<Integer>> changes() {
    return Arbitraries.integers()
        .withDistribution(RandomDistribution.uniform())
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  /** Hardly any damage leaves a signature valid, so some tries have none. */
  @Provide
  Arbitrary<List<Integer>> changesOrNone() {
    return Arbitraries.frequencyOf(
        Tuple.of(8, changes()), Tuple.of(1, Arbitraries.just(List.of())));
  }

  @Property(seed = "1", tries = 300)
  void aDamagedSignatureOrKey(@ForAll("changesOrNone") List<Integer> changes) {
    Fuzz.worksOrIsAUserError(
        "signatures", 5, () -> install(archive, Fuzz.damaged(signature, changes), expired));
    Fuzz.worksOrIsAUserError(
        "keys", 5, () -> install(archive, signature, Fuzz.damaged(expired, changes)));
  }

  @Property(seed = "1", tries = 100)
  void aDamagedArchiveIsAlwaysRefused(@ForAll("changes") List<Integer> changes) throws IOException {
    for (byte[] bad : List.of(Fuzz.damaged(archive, changes), gzip(Fuzz.damaged(tar, changes)))) {
      Assume.that(!Arrays.equals(bad, archive));
      assertThatThrownBy(() -> install(bad, signature, expired)).isInstanceOf(UserError.class);
    }
  }

  @Provide
  Arbitrary<String> releases() {
    return Fuzz.json(
        """
        [«{"tag": "swift-6.1-RELEASE", "platforms": [{"name": "Ubuntu 24.04", "platform": "Linux"}]}»,
         {"tag": «"swift-6.2.3-RELEASE"», "date": «"2025-12-12"», "linux_only": «false», "platforms": [
           {"name": «"Ubuntu 24.04"», "dir": «null», "platform": «"Linux"», "archs": «["x86_64"]»},
           {"platform": "static-sdk", "version": «"0.0.1"», "checksum": «"00"»}, «{}»]}]
        """);
  }

  @Provide
  Arbitrary<String> snapshots() {
    return Fuzz.json(
        """
        {"universal": «[{"dir": "swift-DEVELOPMENT-SNAPSHOT-2026-08-21-a", "download": "file"}]»,
         "x86_64": [«{}», {"dir": «"swift-DEVELOPMENT-SNAPSHOT-2026-08-21-a"», "download": «"file"»}]}
        """);
  }

  @Property(seed = "1", tries = 150)
  void anyCatalog(@ForAll("releases") String releases, @ForAll("snapshots") String snapshots)
      throws IOException {
    write("api/v1/install/releases.json", releases.getBytes(UTF_8));
    for (String list : List.of("ubuntu2404", "macos", "static-sdk"))
      write("api/v1/install/dev/main/" + list + ".json", snapshots.getBytes(UTF_8));
    Catalog catalog = new Catalog(new Site(folder.toUri(), folder.toUri()), downloads);
    Version release = Version.parse("6.2.3").orElseThrow();
    Version main = Version.parse("main-snapshot").orElseThrow();

    Fuzz.worksOrIsAUserError("SDKs", 30, () -> catalog.sdk(release, SdkKind.STATIC_LINUX));
    for (HostPlatform platform : List.of(NOBLE, new HostPlatform("macos", "aarch64"))) {
      Fuzz.worksOrIsAUserError("lists for " + platform, 20, () -> catalog.available(platform));
      Fuzz.worksOrIsAUserError(
          "ranges for " + platform, 20, () -> catalog.between(Version.LATEST, main, platform));
      Fuzz.worksOrIsAUserError(
          "snapshots for " + platform,
          20,
          () -> catalog.toolchain(main, platform, Set.of(SdkKind.STATIC_LINUX)));
    }
  }

  /** One document serves as all three of a bundle's. */
  @Provide
  Arbitrary<String> bundles() {
    return Fuzz.json(
        """
        {"artifacts": {"one": {"type": «"swiftSDK"», "variants": [{"path": «"info.json"», "supportedTriples": «["any"]»}]},
                       "other_wasm-embedded": «{"variants": [{"path": "info.json"}]}»},
         "targetTriples": {"other": «{}», "triple": {"sdkRootPath": «"root"», "swiftResourcesPath": «"lib"»,
           "includeSearchPaths": [«"include"»], "librarySearchPaths": «["lib"]», "toolsetPaths": [«"info.json"»]}},
         "swiftCompiler": {"extraCLIOptions": [«"-static-stdlib"»]}, "linker": «{}»}
        """);
  }

  @Property(seed = "1", tries = 300)
  void anyBundle(@ForAll("bundles") String json) throws IOException {
    write("info.json", json.getBytes(UTF_8));

    Fuzz.worksOrIsAUserError(
        "bundles",
        25,
        () ->
            SdkBundle.read(folder, "").artifacts().stream()
                .flatMap(each -> each.triples().stream())
                .forEach(
                    sdk ->
                        List.of(sdk.swiftFlags(true), sdk.frontendFlags(), sdk.linkerWords())
                            .forEach(flags -> assertThat(flags).doesNotContainNull())));
  }

  @Provide
  Arbitrary<String> names() {
    return Arbitraries.oneOf(
        Fuzz.madeOf("6", ".2", ".").map(number -> number + "-RELEASE"),
        Fuzz.madeOf(
            "swift-",
            "6",
            ".",
            "99999999999",
            "-RELEASE",
            "-DEVELOPMENT-SNAPSHOT",
            "-2026-08-21",
            "-a",
            "-osx.pkg",
            "\nID=",
            "\nVERSION_ID=",
            "\nPLATFORM_ID=platform:el",
            "\""));
  }

  @Property(seed = "1")
  void anyNameOfAnArchiveOrASystem(@ForAll("names") String name) {
    Fuzz.worksOrIsAUserError(
        "archives", 1, () -> SwiftOrg.versionOf(Path.of("swift-" + name + "-osx.pkg")));
    assertThat(HostPlatform.nameOf(new OsRelease(name))).isNotEmpty();
  }
}
