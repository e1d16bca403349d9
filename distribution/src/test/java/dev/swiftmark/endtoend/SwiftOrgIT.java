package dev.swiftmark.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.speed.LoopbackMirror;
import dev.swiftmark.targets.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SwiftOrgIT {
  @TempDir Path folder;
  @AutoClose private LoopbackMirror mirror;
  private StandIns standIns;
  private Swiftmark swiftmark;

  @BeforeEach
  void start() throws Exception {
    mirror = StandIns.mirrorIn(folder.resolve("site"));
    standIns = new StandIns(mirror, StandIns.installSid(Swiftmark.in(folder)));
    swiftmark = Swiftmark.in(folder).using(mirror);
  }

  @Test
  void aToolchainIsInstalledAtFirstUseAndMeasuresWithItsSdk() throws Exception {
    standIns.toolchain("6.2.3");
    standIns.staticSdk("6.2.3");
    swiftmark.write(".swift-version", "6.2\r\n");
    String line = "run arc/cycle --format json --metric launch,size,leaks --target linux-musl";

    var first = swiftmark.run(line).expect(0);
    mirror.requests().clear();
    var again = swiftmark.run(line).expect(0);

    assertThat(first.stderr()).contains("6.2 is swift-6.2.3-RELEASE, for ubuntu24.04");
    assertThat(again.scores("arc/cycle", "leaks")).containsExactly(2000.0);
    assertThat(again.results())
        .allMatch(Result::measured)
        .allMatch(each -> each.toolchain().equals("6.2"));
    assertThat(again.stdout()).contains("\"origin\":\"swift.org 6.2.3\"");
    assertThat(mirror.requests()).isEmpty();
    assertThat(swiftmark.run("toolchain list --available").expect(0).stdout())
        .containsPattern("6.2.3 +swift-6.2.3-RELEASE +installed");
    assertThat(swiftmark.run(line + ",wasm").expect(0).results())
        .as("an SDK that swift.org does not list")
        .filteredOn(each -> each.target().equals("wasm"))
        .extracting(Result::status)
        .containsOnly(Status.UNSUPPORTED);
    swiftmark.run("toolchain remove 6.2").expect(0);
    assertThat(store()).isEmpty();
  }

  @Test
  void anSdkThatSwiftPmInstalledIsUsedBeforeSwiftOrgs() throws Exception {
    standIns.toolchain("6.2.3");
    standIns.publishRealWasmSdk();
    String install = "toolchain install 6.2.3 --target wasm";
    swiftmark.run(install).expect(0);
    assertThat(mirror.requests()).anyMatch(path -> path.contains("_wasm.artifactbundle"));
    swiftmark.shell(
        "mkdir -p .swiftpm/swift-sdks && mv home/store/sdk-*"
            + " .swiftpm/swift-sdks/own.artifactbundle");
    mirror.requests().clear();

    assertThat(swiftmark.run(install).expect(0).stderr())
        .contains("swift-6.2.3-RELEASE_wasm, which `swift sdk install` installed");
    assertThat(mirror.requests()).isEmpty();
  }

  @Test
  void aShortSelectorTakesTheNewestThatIsHereAndInstallLooksFurther() throws Exception {
    for (String version : List.of("6.1", "6.1.2", "5.10.1", "5.9")) standIns.toolchain(version);
    StandIns.program(folder.resolve("bin/swiftc"), "exit 1");
    swiftmark = swiftmark.withFirstOnPath(folder.resolve("bin"));

    swiftmark.run("toolchain install 6.1.0").expect(0);
    assertThat(pathOf("6.1")).endsWith("swift-6.1.0");
    swiftmark.run("toolchain install latest,5").expect(0);

    assertThat(pathOf("6.1")).endsWith("swift-6.1.2");
    assertThat(pathOf("6.1.0")).endsWith("swift-6.1.0");
    assertThat(pathOf("5")).endsWith("swift-5.10.1");
    assertThat(swiftmark.run("toolchain remove 6.1").expect(2).stderr()).contains("6.1.2, 6.1.0");
  }

  @Test
  void latestIsSwiftOrgsNewestAndNotTheStores() throws Exception {
    for (String version : List.of("6.2.3", "6.3.3")) standIns.toolchain(version);
    swiftmark.run("toolchain install 6.2.3").expect(0);
    String line =
        "run launch/empty --target linux-dynamic --metric size --format json --toolchain latest";

    var offline =
        swiftmark.with("SWIFTMARK_SWIFT_ORG", folder.resolve("absent").toUri()).run(line).expect(0);
    var online = swiftmark.run(line).expect(0);

    assertThat(offline.stderr()).contains("Cannot learn whether", "latest is 6.2.3");
    assertThat(online.run().toolchains().get(0).origin()).isEqualTo("swift.org 6.3.3");
  }

  @Test
  void whatSwiftlyInstalledIsUsedAndNeverRemoved() throws Exception {
    Path own = folder.resolve("swiftly/6.4.x-snapshot-2026-08-14");
    StandIns.program(
        own.resolve("usr/bin/swiftc"), "exec " + standIns.sid() + "/usr/bin/swiftc \"$@\"");

    assertThat(pathOf("6.4-snapshot")).isEqualTo(own.toString());
    assertThat(swiftmark.run("toolchain remove 6.4-snapshot").expect(2).stderr())
        .contains("did not install");
    assertThat(mirror.requests()).isEmpty();
  }

  @Test
  void aLocalArchiveNeedsItsSignatureAndNoNetworkKeyringOrTemporaryFolder() throws Exception {
    Path archive = standIns.toolchain("6.2.3");
    Files.copy(folder.resolve("site/keys/all-keys.asc"), archive.resolveSibling("all-keys.asc"));
    Path signature = Files.move(Path.of(archive + ".sig"), folder.resolve("elsewhere"));

    refused("toolchain install " + archive, ".tar.gz.sig");
    Files.move(signature, Path.of(archive + ".sig"));
    swiftmark
        .with("TMPDIR", signature)
        .with("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + signature)
        .run("toolchain install", archive)
        .expect(0);

    assertThat(pathOf("6.2")).endsWith("swift-6.2.3");
    assertThat(folder.resolve(".gnupg")).doesNotExist();
    assertThat(mirror.requests()).isEmpty();
  }

  @Test
  void eachBadDownloadNamesItsCauseAndLeavesNothing() throws Exception {
    Path ran = folder.resolve("ran");
    Path archive = standIns.toolchain("6.2.3", "touch " + ran);
    byte[] good = Files.readAllBytes(archive);
    byte[] changed = good.clone();
    changed[good.length / 2] ^= 1;
    Path keys = folder.resolve("site/keys/all-keys.asc");
    byte[] page = "<!DOCTYPE html><title>Sign in</title>".getBytes(UTF_8);

    refusedWith(archive, changed, "signature of swift-6.2.3-RELEASE");
    refusedWith(archive, Arrays.copyOf(good, good.length / 2), "cut short");
    refusedWith(Path.of(archive + ".sig"), page, "is no OpenPGP signature");
    refusedWith(keys, page, "all-keys.asc holds no OpenPGP key");
    refusedWith(keys, new byte[0], "all-keys.asc holds no OpenPGP key");
    refusedWith(
        folder.resolve("site/api/v1/install/releases.json"), page, "is an HTML page, not JSON");
    try (var stranger = StandIns.mirrorIn(folder.resolve("other"))) {
      refusedWith(
          keys, Files.readAllBytes(folder.resolve("other/keys/all-keys.asc")), "lacks. Refresh");
      swiftmark =
          swiftmark.with(
              "SWIFTMARK_SWIFT_ORG_FINGERPRINTS",
              stranger.environment().get("SWIFTMARK_SWIFT_ORG_FINGERPRINTS"));
    }
    refused("toolchain install 6.2", "not one of swift.org's");
    refused("toolchain install 6.9", "no release 6.9. The newest that it has is 6.2.3");
    swiftmark = swiftmark.with("SWIFTMARK_PLATFORM", "arch");
    refused("toolchain install 6.2", "It has one for: ubuntu24.04. Set SWIFTMARK_PLATFORM");
    assertThat(ran).doesNotExist();
  }

  @Test
  void anInterruptedInstallKeepsNothing() throws Exception {
    standIns.toolchain("6.2.3");
    mirror.limitTo(1000);
    var started = swiftmark.start("toolchain install 6.2.3");
    Swiftmark.waitUntil(
        () -> mirror.requests().stream().anyMatch(path -> path.endsWith(".tar.gz")));
    assertThat(store()).hasSize(1);

    started.process().destroy();

    started.await().expect(143);
    assertThat(store()).isEmpty();
  }

  @Test
  void aCompilerThatCannotStartNamesWhatToInstall() throws Exception {
    standIns.toolchain(
        "6.2.3", "echo 'error while loading shared libraries: libncurses.so.6' >&2; exit 127");

    assertThat(refused("toolchain install 6.2.3", "libncurses.so.6")).contains("apt-get install");
  }

  @Test
  void aBundleMustHaveItsChecksumAndFitItsCompiler() throws Exception {
    standIns.toolchain("6.2.3");
    swiftmark.run("toolchain install 6.2.3").expect(0);
    String install = "toolchain install 6.2.3 --target linux-musl";

    refused(install, "no Static Linux SDK for 6.2.3");
    Path bundle = standIns.bareStaticSdk("6.2.3", "swift-6.2.2-RELEASE");
    refused(install, "it holds [swift-6.2.2-RELEASE_static-linux-0.0.1]");
    Files.write(bundle, new byte[1], StandardOpenOption.APPEND);
    refused(install, "has the SHA-256");
    swiftmark
        .run("run launch/empty --toolchain 6.2.3 --target linux-dynamic,linux-musl --metric size")
        .expect(3);

    // By its name it fits, but Swift 6.0 cannot read 6.2's modules.
    Swiftmark.in(folder).run("toolchain install debian:trixie").expect(0);
    standIns.toolchain(
        "6.0.3",
        "exec " + standIns.sid().resolveSibling("debian-trixie") + "/usr/bin/swiftc \"$@\"");
    standIns.bareStaticSdk("6.0.3", "swift-6.0.3-RELEASE");
    swiftmark.run("toolchain install 6.0.3").expect(0);
    refused(
        "toolchain install 6.0.3 --target linux-musl",
        "does not fit the compiler, Swift version 6.0.3");
  }

  @Test
  void debiansCompilerGetsTheSelectorToUseAndNoDownload() throws Exception {
    var run =
        swiftmark
            .run(
                "run launch/empty --format json --metric size --target linux-musl,wasm,android"
                    + " --toolchain",
                standIns.sid())
            .expect(2);

    assertThat(run.results()).extracting(Result::status).containsOnly(Status.UNSUPPORTED);
    assertThat(run.results().get(0).reason())
        .containsPattern("Use --toolchain 6\\.\\d.* with --sdk");
    assertThat(mirror.requests()).isEmpty();
  }

  private String pathOf(String selector) throws Exception {
    return swiftmark.run("toolchain path " + selector).expect(0).stdout().strip();
  }

  private List<Path> store() throws IOException {
    Path store = folder.resolve("home/store");
    if (!Files.exists(store)) return List.of();
    try (var entries = Files.list(store)) {
      return entries.sorted().toList();
    }
  }

  private String refused(String line, String cause) throws Exception {
    List<Path> before = store();
    String said = swiftmark.run(line).expect(2).stderr();
    assertThat(said).contains(cause);
    assertThat(store()).isEqualTo(before);
    return said;
  }

  private void refusedWith(Path file, byte[] content, String cause) throws Exception {
    byte[] good = Files.readAllBytes(file);
    Files.write(file, content);
    refused("toolchain install 6.2", cause);
    Files.write(file, good);
  }
}
