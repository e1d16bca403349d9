package dev.swiftmark.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.speed.LoopbackMirror;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The device is a script that runs real programs here, and fails as silently as adb does. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AndroidIT {
  private static final String RUN =
      "run arc/cycle --toolchain 6.3.3 --target android --format json --metric ";
  private static final String ADB =
      """
      here=$(dirname "$0")
      if [ "$1" = devices ]; then echo "List of devices attached"; printf "$ANDROID_LISTING"; exit; fi
      echo "$3 $4" >>"$here/log"
      shift 2
      set -- "${@//\\/data\\/local\\/tmp/$here/device}"
      if [ "$1" = push ]; then mkdir -p "$(dirname "$3")" && cp -RL --no-preserve=mode "$2" "$3"; exit; fi
      [[ $2 = *fresh* && $ANDROID_DROPS ]] && exit 0
      shift
      PATH=$here:$PATH sh -c "$*" 2>&1 | sed 's/$/\\r/'
      exit 0
      """;

  private Path folder;
  @AutoClose private LoopbackMirror mirror;
  private StandIns standIns;
  private Path bundle;
  private Swiftmark swiftmark;

  @BeforeAll
  void start(@TempDir Path shared) throws Exception {
    folder = shared;
    mirror = StandIns.mirrorIn(folder.resolve("site"));
    standIns = new StandIns(mirror, StandIns.installSid(Swiftmark.in(folder)));
    standIns.toolchain("6.3.3");
    bundle = standIns.androidSdk("6.3.3");
    StandIns.program(folder.resolve("bin/adb"), ADB);
    StandIns.program(
        folder.resolve("bin/getprop"),
        "case $1 in *abi) echo "
            + StandIns.CPU.replace("aarch64", "arm64-v8a")
            + ";; *model) echo Phone;; *release) echo 15;; *) echo 1;; esac");
    swiftmark =
        Swiftmark.in(folder)
            .using(mirror)
            .withFirstOnPath(folder.resolve("bin"))
            .with("ANDROID_LISTING", "one\\tdevice\\n")
            .with("ANDROID_NDK_HOME", standIns.ndk(folder.resolve("ndk"), "27.3.13750724"));
  }

  @Test
  void eachFileIsPushedOnceAndTimingsAreTheDevices() throws Exception {
    Files.deleteIfExists(folder.resolve("bin/log"));

    var run =
        swiftmark
            .with("ANDROID_NDK_ROOT", standIns.ndk(folder.resolve("second"), "28.2.1"))
            .run(RUN + "launch,wall,size-deployed,leaks -- \"it's\"", "a b; exit 7")
            .expect(0);

    assertThat(run.results()).allMatch(Result::measured);
    assertThat(run.run().toolchains().get(0).packages())
        .containsKey("android-sdk")
        .containsEntry("android-ndk", "27.3.13750724");
    assertThat(run.scores("arc/cycle", "leaks")).containsExactly(2000.0);
    assertThat(run.results("arc/cycle", "size-deployed").get(0).details())
        .containsKey("libswiftCore.so");
    assertThat(run.run().machines())
        .hasSize(2)
        .last()
        .satisfies(device -> assertThat(device.description()).contains("Phone", "Android 15"))
        .extracting(Machine::id)
        .isEqualTo(run.results("arc/cycle", "wall").get(0).machine());
    assertThat(Files.readAllLines(folder.resolve("bin/log")))
        .filteredOn(line -> line.startsWith("push"))
        .isNotEmpty()
        .doesNotHaveDuplicates();
    assertThat(folder.resolve("bin/device")).isEmptyDirectory();
  }

  @Test
  void inputDataAndVariablesArePushed() throws Exception {
    var run =
        ProgramsIT.withAReader(swiftmark)
            .run(RUN.replace("arc/cycle", "reader.swift") + "allocations")
            .expect(0);

    ProgramsIT.assertThatItRead(500, run);
    assertThat(Files.readString(folder.resolve("bin/log"))).containsPattern("push .*/input.txt");
  }

  @Test
  void aProgramsOwnLibrariesArePushedWithIt() throws Exception {
    var run =
        swiftmark.run(RUN.replace("arc/cycle", "linking/dynamic-1") + "wall,allocations").expect(0);

    assertThat(run.results()).hasSize(2).allMatch(Result::measured);
    assertThat(Files.readString(folder.resolve("bin/log"))).containsPattern("push .*/libPart1.so");
  }

  @Test
  void withoutTheDeviceThereIsAReasonAndStillASize() throws Exception {
    var run = swiftmark.run(RUN + "wall,size --runner adb:two").expect(0);

    assertThat(run.results("arc/cycle", "wall").get(0).reason()).contains("two is not connected");
    assertThat(run.results("arc/cycle", "size").get(0).score()).isPositive();
  }

  @Test
  void aBundleOfTheUsersOwnIsJoinedToTheNdkAndServesDebiansCompiler() throws Exception {
    var run =
        swiftmark
            .run(
                "run launch/empty --metric size --format json --sdk",
                bundle,
                "--toolchain",
                standIns.sid())
            .expect(0);

    assertThat(run.results())
        .singleElement()
        .returns("android", Result::target)
        .matches(Result::measured);
    assertThat(run.run().toolchains().get(0).packages()).containsKeys("android-sdk", "android-ndk");
  }

  @Test
  void aDeviceThatDropsGivesNoTiming() throws Exception {
    var run = swiftmark.with("ANDROID_DROPS", "yes").run(RUN + "wall,leaks").expect(3);

    assertThat(run.results("arc/cycle", "wall").get(0).reason())
        .contains("one dropped in the middle");
    assertThat(run.scores("arc/cycle", "leaks")).containsExactly(2000.0);
  }

  @Test
  void theNdkIsDownloadedOnlyWithItsLicenceAndItsHash() throws Exception {
    Path zip = folder.resolve("site/android-ndk-r27d-linux.zip");
    String prebuilt = "toolchains/llvm/prebuilt/linux-x86_64/";
    try (var archive = new ZipArchiveOutputStream(zip)) {
      add(archive, "source.properties", "Pkg.Revision = 27.3.13750724", 0644);
      add(archive, prebuilt + "bin/clang", "unused", 0755);
      add(archive, prebuilt + "sysroot/usr/include/real.h", "int i;", 0644);
      add(archive, prebuilt + "sysroot/usr/include/link.h", "real.h", 0120777);
    }
    var fresh =
        swiftmark
            .with("ANDROID_NDK_HOME", "")
            // The bundle would be fetched again for the new NDK, which adds nothing here.
            .with("SWIFTMARK_SWIFT_ORG", folder.resolve("absent").toUri())
            .with("SWIFTMARK_NDK_MIRROR", mirror.address(zip.getParent()));
    String install = "toolchain install 6.3.3 --target android";
    Path kept = folder.resolve("home/store/android-ndk-r27d/" + prebuilt);

    assertThat(fresh.run(install).expect(2).stderr()).contains("SWIFTMARK_ACCEPT_NDK_LICENSE=yes");
    assertThat(mirror.requests()).noneMatch(path -> path.endsWith(".zip"));
    fresh = fresh.with("SWIFTMARK_ACCEPT_NDK_LICENSE", "yes");
    assertThat(fresh.run(install).expect(2).stderr()).contains("has the SHA-1");
    assertThat(kept).doesNotExist();
    fresh.with("SWIFTMARK_NDK_SHA1", DigestUtils.sha1Hex(Files.readAllBytes(zip))).run(install);

    assertThat(kept.resolve("sysroot/usr/include/link.h")).isSymbolicLink().hasContent("int i;");
    assertThat(kept.resolve("bin")).doesNotExist();
    assertThat(
            swiftmark
                .with("ANDROID_NDK_HOME", standIns.ndk(folder.resolve("old"), "26.1.1"))
                .run(install)
                .expect(2)
                .stderr())
        .contains("ANDROID_NDK_HOME is the NDK 26.1.1, which is too old");
  }

  private static void add(ZipArchiveOutputStream zip, String name, String content, int mode)
      throws IOException {
    var entry = new ZipArchiveEntry("android-ndk-r27d/" + name);
    entry.setUnixMode(mode);
    zip.putArchiveEntry(entry);
    zip.write(content.getBytes(UTF_8));
    zip.closeArchiveEntry();
  }
}
