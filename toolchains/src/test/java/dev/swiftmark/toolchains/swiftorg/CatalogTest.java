package dev.swiftmark.toolchains.swiftorg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.download.Downloads;
import dev.swiftmark.toolchains.host.OsRelease;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CatalogTest {
  private static final HostPlatform NOBLE = new HostPlatform("ubuntu24.04", "x86_64");
  private static final String FILES = "https://files.example/";

  private static Catalog catalogAt(Path folder) {
    return new Catalog(
        new Site(folder.toUri(), URI.create(FILES)), new Downloads(Console.silent()));
  }

  private static Catalog real() {
    return catalogAt(Needs.sharedData("swift-org"));
  }

  private static Version version(String text) {
    return Version.parse(text).orElseThrow();
  }

  private static String path(Catalog.Listing listing) {
    return listing.address().toString().substring(FILES.length());
  }

  @Test
  void everyReleaseAndPlatformHasTheAddressThatUpstreamsRulesGive() throws IOException {
    int checked = 0;
    for (JsonNode release :
        JsonMapper.shared()
            .readTree(Needs.sharedData("swift-org").resolve("api/v1/install/releases.json"))) {
      String tag = release.get("tag").asString();
      Version version = Version.ofName(tag).orElseThrow();
      String start = tag.toLowerCase(Locale.ROOT) + "/%s/" + tag + "/" + tag;
      for (JsonNode platform : release.get("platforms")) {
        String kind = platform.get("platform").asString();
        String part =
            platform
                .path("dir")
                .asString(
                    platform.get("name").asString().toLowerCase(Locale.ROOT).replace(" ", ""));
        for (JsonNode architecture :
            kind.equals("Linux") ? platform.get("archs") : List.<JsonNode>of()) {
          String arm = architecture.asString().equals("aarch64") ? "-aarch64" : "";
          assertThat(
                  path(
                      real()
                          .toolchain(
                              version, new HostPlatform(part, architecture.asString()), Set.of())))
              .isEqualTo(
                  start.formatted(part.replace(".", "") + arm) + "-" + part + arm + ".tar.gz");
          checked++;
        }
        for (SdkKind sdk : SdkKind.values()) {
          if (!sdk.id().equals(kind)) continue;
          String product =
              Map.of("wasm-sdk", "wasm", "android-sdk", "android")
                  .getOrDefault(kind, "static-linux-" + platform.path("version").asString(""));
          assertThat(path(real().sdk(version, sdk)))
              .isEqualTo(start.formatted(kind) + "_" + product + ".artifactbundle.tar.gz");
          assertThat(real().sdk(version, sdk).sha256())
              .isEqualTo(platform.get("checksum").asString());
        }
      }
    }
    assertThat(checked).isGreaterThan(400);
  }

  @ParameterizedTest
  @CsvSource({
    "latest, macos, aarch64,"
        + " swift-6.3.3-release/xcode/swift-6.3.3-RELEASE/swift-6.3.3-RELEASE-osx.pkg",
    "6.3.0, ubi9, aarch64,"
        + " swift-6.3-release/ubi9-aarch64/swift-6.3-RELEASE/swift-6.3-RELEASE-ubi9-aarch64.tar.gz",
    "5, ubuntu22.04, x86_64,"
        + " swift-5.10.1-release/ubuntu2204/swift-5.10.1-RELEASE/swift-5.10.1-RELEASE-ubuntu22.04.tar.gz",
    "main-snapshot, debian13, x86_64, development/debian13/TAG/TAG-debian13.tar.gz",
    "6.4-snapshot-2026-08-13, ubuntu24.04, aarch64,"
        + " swift-6.4.x-branch/ubuntu2404-aarch64/TAG/TAG-ubuntu24.04-aarch64.tar.gz",
    "6.3-snapshot, macos, x86_64, swift-6.3-branch/xcode/TAG/TAG-osx.pkg"
  })
  void aSelectorResolvesToOneFile(
      String selector, String platform, String architecture, String expected) throws IOException {
    var listing =
        real().toolchain(version(selector), new HostPlatform(platform, architecture), Set.of());

    assertThat(path(listing)).isEqualTo(expected.replace("TAG", listing.tag()));
    assertThat(listing.version().isExact()).isTrue();
  }

  @Test
  void aSnapshotIsTheNewestThatAlsoHasItsSdk(@TempDir Path site) throws IOException {
    Path lists = Files.createDirectories(site.resolve("api/v1/install/dev/main"));
    String entry = "{\"dir\": \"swift-DEVELOPMENT-SNAPSHOT-2026-08-%d-a\", \"download\": \"file\"}";
    Files.writeString(
        lists.resolve("ubuntu2404.json"),
        "{\"aarch64\": null, \"x86_64\": ["
            + entry.formatted(12)
            + ","
            + entry.formatted(11)
            + "]}");
    Files.writeString(
        lists.resolve("static-sdk.json"),
        "[" + entry.formatted(13) + "," + entry.formatted(11) + "]");
    Version main = version("main-snapshot");

    assertThat(catalogAt(site).toolchain(main, NOBLE, Set.of()).version().date())
        .isEqualTo("2026-08-12");
    assertThat(
            catalogAt(site).toolchain(main, NOBLE, Set.of(SdkKind.STATIC_LINUX)).version().date())
        .isEqualTo("2026-08-11");
    assertThatThrownBy(
            () ->
                catalogAt(site)
                    .toolchain(main, new HostPlatform("ubuntu24.04", "aarch64"), Set.of()))
        .hasMessageContaining("no main-snapshot for ubuntu24.04 on aarch64");
  }

  @ParameterizedTest
  @CsvSource({"6.3.0, swift-6.3-RELEASE", "6.4.0, swift-6.4.0-RELEASE", "6.4, swift-6.4.0-RELEASE"})
  void aPatchOfZeroIsFetchedByItsPublishedTag(String selector, String tag, @TempDir Path site)
      throws IOException {
    Files.writeString(
        Files.createDirectories(site.resolve("api/v1/install")).resolve("releases.json"),
        "[{\"tag\": \"swift-6.3-RELEASE\"}, {\"tag\": \"swift-6.4.0-RELEASE\"}]");
    var mac = new HostPlatform("macos", "aarch64");

    assertThat(path(catalogAt(site).toolchain(version(selector), mac, Set.of())))
        .endsWith("/%1$s/%1$s-osx.pkg".formatted(tag));
  }

  @Test
  void aReleaseThatLeftAPlatformIsNotReplacedByAnOlderOne() {
    Catalog catalog = real();

    assertThatThrownBy(
            () ->
                catalog.toolchain(
                    version("latest"), new HostPlatform("ubuntu20.04", "x86_64"), Set.of()))
        .hasMessageContainingAll(
            "no Swift 6.3.3", "The newest for it is 6.1.3", "ubuntu24.04", "SWIFTMARK_PLATFORM");
  }

  @Test
  void theWayFromAReleaseToASnapshotIsInOrderOfTime() throws IOException {
    assertThat(
            real().between(version("6.3.1"), version("6.4-snapshot-2026-08-13"), NOBLE).stream()
                .map(each -> each.version().toString()))
        .startsWith("6.3.1", "6.3.2", "6.3.3")
        .endsWith("6.4-snapshot-2026-08-13")
        .noneMatch(name -> name.contains("2026-05") || name.endsWith("08-14"))
        .isSorted()
        .hasSizeGreaterThan(10);
  }

  @Test
  void whatIsAvailableIncludesTheLiveBranches() throws IOException {
    assertThat(real().available(NOBLE).stream().map(each -> each.version().toString()))
        .startsWith("6.3.3")
        .contains("5.10.1", "6.4-snapshot-2026-08-14", "main-snapshot-2026-08-21");
  }

  @ParameterizedTest
  @CsvSource({
    "ID=ubuntu;VERSION_ID=\"24.04\";UBUNTU_CODENAME=noble, ubuntu24.04",
    "ID=linuxmint;VERSION_ID=22;VERSION_CODENAME=wilma;UBUNTU_CODENAME=noble, ubuntu24.04",
    "ID=linuxmint;VERSION_CODENAME=faye;DEBIAN_CODENAME=bookworm, debian12",
    "ID=\"rocky\";VERSION_ID=\"9.4\";PLATFORM_ID=\"platform:el9\", ubi9",
    "ID=\"amzn\";VERSION_ID=\"2023\";PLATFORM_ID=\"platform:al2023\", amazonlinux2023",
    "ID=fedora;VERSION_ID=41;PLATFORM_ID=\"platform:f41\", fedora41",
    "ID=ubuntu;VERSION_ID=30.04;UBUNTU_CODENAME=future, ubuntu30.04",
    ";, an unknown Linux"
  })
  void aDerivativeTakesItsParentsPlatform(String osRelease, String platform) {
    assertThat(HostPlatform.nameOf(new OsRelease(osRelease.replace(";", "\r\n"))))
        .isEqualTo(platform);
  }
}
