package dev.swiftmark.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.speed.LoopbackMirror;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.cpio.CpioArchiveEntry;
import org.apache.commons.compress.archivers.cpio.CpioArchiveOutputStream;
import org.apache.commons.compress.archivers.cpio.CpioConstants;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Apple's tools are scripts. The compiler makes real Mach-O files, of Embedded Swift. */
class MacIT {
  private static final String SIGNER = "1. Developer ID Installer: Swift Open Source (V9AUD2URP3)";
  private static final String SWIFTC =
      """
      #!/bin/bash
      bin=%s/usr/libexec/swift/bin
      # There is no standard library for macOS here.
      [[ $1 = -target && $2 = *-macosx* ]] && shift 2
      case "$*" in
        -print-target-info) $bin/swiftc "$@" | sed 's/"triple": ".*"/"triple": "arm64-apple-macosx15.0"/' ;;
        # Swift's lld refuses a macOS library as an input.
        main.o*) $bin/ld64.lld -arch arm64 -platform_version macos 14.0 14.0 -undefined dynamic_lookup $(echo "$*" | sed 's/-Xlinker//g; s/ libLib.dylib//') ;;
        -emit-library*) $bin/ld64.lld -arch arm64 -platform_version macos 14.0 14.0 -undefined dynamic_lookup -dylib $(echo "${@:2}" | sed s/-Xlinker//g) ;;
        *" -c "*) $bin/swiftc -target arm64-apple-none-macho -enable-experimental-feature Embedded -wmo "$@" ;;
        *) $bin/../../../bin/swiftc "$@" ;;
      esac
      """;

  @TempDir Path folder;
  @AutoClose private LoopbackMirror mirror;
  private Swiftmark swiftmark;
  private String compiler;

  @BeforeEach
  void start() throws Exception {
    mirror = StandIns.mirrorIn(folder.resolve("site"));
    Path sid = StandIns.installSid(Swiftmark.in(folder));
    compiler = SWIFTC.formatted(sid);
    StandIns.program(folder.resolve("Xcode/usr/bin/swiftc"), compiler);
    StandIns.program(
        folder.resolve("bin/xcrun"),
        """
        echo "$*" >>%1$s/xcrun.log
        case $1 in --find) echo %1$s/Xcode/usr/bin/swiftc ;; --sdk) echo %2$s ;; sw_vers) echo 15.4.1 ;; esac
        """
            .formatted(folder, sid));
    StandIns.program(
        folder.resolve("bin/pkgutil"),
        """
        if [ "$1" = --expand ]; then mkdir -p "$3/swift-osx-package.pkg" && cp "$2" "$3/swift-osx-package.pkg/Payload"
        else cat %s/signature; fi
        """
            .formatted(folder));
    swiftmark =
        Swiftmark.in(folder)
            .using(mirror)
            .with("SWIFTMARK_PLATFORM", "macos")
            .withFirstOnPath(folder.resolve("bin"));
  }

  @Test
  void xcodeBuildsForMacosByDefaultAndKeepsTheLinkersSignature() throws Exception {
    var run =
        swiftmark.run("run arc/cycle --toolchain xcode --metric size,wall --format json").expect(0);

    assertThat(run.results()).extracting(Result::target).containsOnly("macos");
    assertThat(run.results("arc/cycle", "size").get(0).method().toString())
        .isEqualTo("Mach-O file for arm64");
    assertThat(run.results("arc/cycle", "wall").get(0).reason()).isEqualTo("Only a Mac runs it.");
    assertThat(Files.readAllLines(folder.resolve("xcrun.log")))
        .contains("strip main")
        .noneMatch(line -> line.startsWith("codesign"));
    assertThat(
            swiftmark.run("explain arc/cycle --toolchain xcode --metric size").expect(0).stdout())
        .contains("swift_allocObject");
  }

  @Test
  void aDynamicLibraryIsNamedByRunPathStrippedAndShipped() throws Exception {
    swiftmark
        .write(
            "app/benchmark.toml", "modules.main.imports = 'Lib'\nmodules.Lib.linkage = 'dynamic'")
        .write("app/Lib/Lib.swift", "public func one() -> Int { 1 }")
        .write("app/main.swift", "import Lib\nprecondition(one() == 1)");

    var run =
        swiftmark
            .run("run app --toolchain xcode --metric size-deployed --format json -v")
            .expect(0);

    assertThat(run.results().get(0).details())
        .containsOnlyKeys("program", "libLib.dylib", "padding");
    assertThat(run.stderr().replace("-Xlinker ", ""))
        .contains("-install_name @rpath/libLib.dylib", "libLib.dylib -rpath @loader_path");
    // The stand-in for the SDK has the version 1.0, which is lower than the system's.
    assertThat(run.stderr().lines())
        .filteredOn(line -> line.matches(".*swiftc .* -o .*"))
        .hasSizeGreaterThanOrEqualTo(4)
        .allMatch(line -> line.contains("-target arm64-apple-macosx1.0 "));
    assertThat(Files.readAllLines(folder.resolve("xcrun.log")))
        .contains("strip -x libLib.dylib")
        .noneMatch(line -> line.startsWith("codesign"));
  }

  @Test
  void aPackageIsUnpackedOnlyIfSwiftsOwnTeamSignedIt() throws Exception {
    mirror.toolchain("6.2.3");
    Path file = mirror.place("6.2.3", "xcode", "-osx.pkg");
    Files.createDirectories(file.getParent());
    try (var cpio =
        new CpioArchiveOutputStream(
            new GZIPOutputStream(Files.newOutputStream(file)), CpioConstants.FORMAT_OLD_ASCII)) {
      add(cpio, "./usr/bin/swift-driver", compiler, 0100755);
      add(cpio, "./usr/bin/swiftc", "swift-driver", 0120755);
    }

    String trusted =
        "   Status: signed by a developer certificate issued by Apple for distribution\n";
    for (String refused :
        List.of(
            "Package \""
                + SIGNER
                + "\":\n"
                + trusted
                + "    1. Developer ID Installer: Another (ABCDE12345)",
            "   Status: signed by untrusted certificate\n    " + SIGNER)) {
      swiftmark.write("signature", refused);
      assertThat(swiftmark.run("toolchain install 6.2").expect(2).stderr())
          .contains("is not signed by", refused.strip());
      assertThat(folder.resolve("home/store")).isEmptyDirectory();
    }
    swiftmark.write("signature", trusted + "   Certificate Chain:\n    " + SIGNER + "\n");
    swiftmark.run("toolchain install 6.2").expect(0);

    assertThat(folder.resolve("home/store/swift-6.2.3").toFile().list())
        .containsOnly("usr", "swiftmark.properties");
  }

  private static void add(CpioArchiveOutputStream cpio, String name, String text, int mode)
      throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    var entry = new CpioArchiveEntry(CpioConstants.FORMAT_OLD_ASCII, name, bytes.length);
    entry.setMode(mode);
    cpio.putArchiveEntry(entry);
    cpio.write(bytes);
    cpio.closeArchiveEntry();
  }
}
