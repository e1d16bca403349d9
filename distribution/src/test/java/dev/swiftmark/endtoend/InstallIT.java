package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstallIT {
  private static final String INSTALL = "toolchain install debian:sid";

  @TempDir Path folder;
  @AutoClose private FakeMirror mirror;
  private Swiftmark swiftmark;

  private void serve(String answer) throws Exception {
    mirror = new FakeMirror(folder.resolve("mirror"), answer);
    swiftmark =
        mirror.serving(Swiftmark.in(folder).with("SWIFTMARK_HOME", folder.resolve("my home")));
  }

  private void assertNothingIsInstalled() throws Exception {
    assertThat(swiftmark.run("toolchain list").expect(0).stdout()).doesNotContain("debian:sid");
  }

  @Test
  void anInstalledToolchainNeedsNoNetworkSurvivesAMoveAndCanBeRemoved() throws Exception {
    serve("42");
    assertThat(swiftmark.run("doctor --toolchain debian:sid").expect(0).stdout())
        .contains("Run: swiftmark " + INSTALL);
    swiftmark.run(INSTALL).expect(0);
    mirror.close();

    swiftmark.run(INSTALL).expect(0);
    swiftmark =
        swiftmark.with(
            "SWIFTMARK_HOME", Files.move(folder.resolve("my home"), folder.resolve("moved")));
    assertThat(swiftmark.run("toolchain list").expect(0).stdout())
        .contains("debian:sid", "Stand-in 1");
    Path root = Path.of(swiftmark.run("toolchain path debian:sid").stdout().strip());
    assertThat(root.resolve("usr/bin/swiftc"))
        .content()
        .contains("moved")
        .doesNotContain("my home");

    // A mend that fails is made again, even with the store back where it last worked.
    Path compiler = Path.of("store/debian-sid/usr/libexec/swift/bin/swiftc");
    Path away = Files.move(folder.resolve("moved"), folder.resolve("away"));
    assertThat(away.resolve(compiler).toFile().setExecutable(false, false)).isTrue();
    swiftmark.with("SWIFTMARK_HOME", away).run(INSTALL).expect(2);
    assertThat(
            Files.move(away, folder.resolve("moved"))
                .resolve(compiler)
                .toFile()
                .setExecutable(true))
        .isTrue();
    assertThat(swiftmark.run(INSTALL).expect(0).stderr()).contains("mending");

    swiftmark.run("toolchain remove debian:sid").expect(0);
    assertThat(root).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSecondInstallWaitsForTheFirstAndTakesOverIfItIsKilled(boolean killed) throws Exception {
    serve("42");
    mirror.gate = new CountDownLatch(1);
    var first = swiftmark.start(INSTALL);
    Swiftmark.waitUntil(() -> mirror.downloads.get() == 1);
    var second = swiftmark.start(INSTALL);
    Swiftmark.waitUntil(() -> Files.readString(second.stderr()).contains("Waiting"));
    assertNothingIsInstalled();

    if (killed) first.process().destroyForcibly().waitFor();
    mirror.gate.countDown();

    second.await().expect(0);
    first.await().expect(killed ? 137 : 0);
    assertThat(mirror.downloads).hasValue(killed ? 2 : 1);
  }

  @Test
  void aWrongHashInstallsNothing() throws Exception {
    serve("42");
    mirror.corrupt = true;

    assertThat(swiftmark.run(INSTALL).expect(2).stderr()).contains("swiftlang", "SHA-256");
    assertThat(folder.resolve("my home/store/debian-sid")).doesNotExist();
  }

  @Test
  void anIndexThatDebiansKeysDidNotSignIsRefused() throws Exception {
    serve("42");

    var run =
        swiftmark
            .with("SWIFTMARK_DEBIAN_KEYRING", "/usr/share/keyrings/debian-archive-keyring.gpg")
            .run(INSTALL)
            .expect(2);

    assertThat(run.stderr()).contains("is not signed");
    assertThat(mirror.downloads).hasValue(0);
  }

  @Test
  void aCompilerCountsOnlyOnceItsProgramHasRun() throws Exception {
    serve("41");

    assertThat(swiftmark.run(INSTALL).expect(2).stderr())
        .contains("cannot build and run a program");
    assertNothingIsInstalled();
  }

  @Test
  void aCompilerThatCannotStartIsReportedOnceWithItsCause() throws Exception {
    serve("42");
    swiftmark.write(
        "broken/bin/swiftc",
        "#!/bin/sh\necho 'error while loading shared libraries: libxml2.so.2' >&2; exit 127");
    assertThat(folder.resolve("broken/bin/swiftc").toFile().setExecutable(true)).isTrue();

    assertThat(swiftmark.run("run arc --toolchain broken").expect(2).stderr())
        .containsOnlyOnce("libxml2.so.2")
        .contains("Install the package");
  }
}
