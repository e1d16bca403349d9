package dev.swiftmark.harness.sources.swiftpm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlannedFlagsTest {
  private static final List<String> BUILDS =
      List.of(
          "-module-name Kit",
          "-emit-module",
          "-c @/build/sources",
          "-I /build/Modules",
          "-target x86_64-pc-linux-gnu",
          "-num-threads 2",
          "-j2",
          "-g",
          "-Xcc -g",
          "-Xfrontend -entry-point-function-name -Xfrontend Kit_main",
          "-Xlinker --defsym -Xlinker main=Kit_main");
  private static final List<String> PACKAGES =
      List.of(
          "-DFAST",
          "-swift-version 6",
          "-I /usr/include/x",
          "-Xcc -I -Xcc /kit/include",
          "-Xcc -o",
          "-lm",
          "-Osize",
          "-Xlinker -z -Xlinker now",
          "-enable-upcoming-feature X",
          "-target arm64-apple-macosx13.0");

  @Property(seed = "1")
  void thePackagesFlagsStayInTheirOrderAndTheBuildsGo(@ForAll("flags") List<String> flags) {
    List<String> planned = words(Stream.concat(Stream.of("swiftc -O"), flags.stream()));

    assertThat(PlannedFlags.of(planned, "/build"))
        .isEqualTo(words(flags.stream().filter(PACKAGES::contains)));
  }

  @Test
  void anImporterGetsModuleMapsAndMacros() {
    String needed =
        "-Xcc -fmodule-map-file=/m -Xfrontend -load-plugin-executable -Xfrontend /macro#M";

    assertThat(PlannedFlags.forImporters(words(Stream.of("-DOWN", needed, "-swift-version 6"))))
        .isEqualTo(words(Stream.of(needed)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--sysroot /MacOSX.sdk",
        "--sysroot=/MacOSX.sdk",
        "-Xcc --sysroot -Xcc /MacOSX.sdk",
        "-Xcc --sysroot=/MacOSX.sdk"
      })
  void anotherSystemDoesNotGetTheHostsRoot(String root) {
    assertThat(PlannedFlags.withoutSysroot(words(Stream.of("-Xcc -DA", root, "-Xcc -fPIC -lm"))))
        .containsExactly("-Xcc", "-DA", "-Xcc", "-fPIC", "-lm");
  }

  @Test
  void aLinkOfTheHelperPackageIsForTheLibrariesMacos() {
    List<List<String>> modules = List.of(macos("10.13"), macos("13.0"), macos("10.9"), List.of());

    assertThat(PlannedFlags.linkingFor(modules, macos("99.0"))).isEqualTo(macos("13.0"));
    assertThat(PlannedFlags.linkingFor(modules, macos("14.0"))).isEqualTo(macos("14.0"));
    assertThat(PlannedFlags.linkingFor(List.of(), macos("99.0"))).containsExactly("-lm", "-lz");
  }

  private static List<String> macos(String version) {
    return List.of("-lm", "-target", "arm64-apple-macosx" + version, "-lz");
  }

  private static List<String> words(Stream<String> flags) {
    return flags.flatMap(flag -> Stream.of(flag.split(" "))).toList();
  }

  @Provide
  Arbitrary<List<String>> flags() {
    return Arbitraries.of(Stream.concat(BUILDS.stream(), PACKAGES.stream()).toList())
        .list()
        .ofMaxSize(12);
  }

  @Test
  void aMacroThatTheManifestLoadsBringsNoOtherFlagAlong() {
    List<String> macro = List.of("-load-plugin-executable", "/macro#M");

    assertThat(PlannedFlags.forImporters(macro)).isEqualTo(macro);
    assertThat(PlannedFlags.forImporters(words(Stream.of("-DA", String.join(" ", macro), "-DB"))))
        .isEqualTo(macro);
  }
}
