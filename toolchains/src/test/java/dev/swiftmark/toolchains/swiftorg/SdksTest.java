package dev.swiftmark.toolchains.swiftorg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SdksTest {
  @TempDir Path bundle;

  private void holding(Map<String, String> triplesByProduct) throws IOException {
    StringJoiner artifacts = new StringJoiner(",", "{\"artifacts\": {", "}}");
    for (var each : triplesByProduct.entrySet()) {
      artifacts.add(
          "\"swift-6.4.0-RELEASE_%1$s\": {\"variants\": [{\"path\": \"%1$s.json\"}]}"
              .formatted(each.getKey()));
      Files.writeString(
          bundle.resolve(each.getKey() + ".json"),
          "{\"targetTriples\": {\"%s\": {\"sdkRootPath\": \"root\"}}}".formatted(each.getValue()));
    }
    Files.writeString(bundle.resolve("info.json"), artifacts.toString());
  }

  private List<SwiftSdk> triples(SdkKind kind) {
    return SdkBundle.read(bundle, "").full(kind).orElseThrow().triples();
  }

  @Test
  void ofTheWasmBundlesFlavoursOnlyPlainWasiIsUsed() throws IOException {
    holding(
        Map.of(
            "wasm", "wasm32-unknown-wasip1",
            "wasm-embedded", "wasm32-unknown-wasip1",
            "wasm-threads", "wasm32-unknown-wasip1-threads",
            "wasm-emscripten", "wasm32-unknown-emscripten"));

    assertThat(triples(SdkKind.WASM))
        .extracting(SwiftSdk::triple)
        .containsExactly("wasm32-unknown-wasip1");
  }

  @ParameterizedTest
  @CsvSource({"23 24 28 29, 28", "30 29, 29", "24 23, 23"})
  void androidIsBuiltForApi28OrElseTheLowest(String levels, String chosen) throws IOException {
    List<SwiftSdk> all = new ArrayList<>();
    for (String level : levels.split(" ", -1)) {
      holding(Map.of("android", "aarch64-unknown-linux-android" + level));
      all.addAll(triples(SdkKind.ANDROID));
    }

    assertThat(Sdks.choose(all, "aarch64").map(SwiftSdk::triple))
        .contains("aarch64-unknown-linux-android" + chosen);
    assertThat(Sdks.choose(all, "x86_64")).isEmpty();
  }

  @Test
  void aTieNamesBothSdks() throws IOException {
    holding(
        Map.of(
            "static-linux-0.0.1", "x86_64-swift-linux-musl",
            "static-linux-0.1.0", "x86_64-swift-linux-musl"));

    assertThatThrownBy(() -> triples(SdkKind.STATIC_LINUX))
        .hasMessageContainingAll("0.0.1", "0.1.0");
  }

  @ParameterizedTest
  @CsvSource({
    "6.2.4, swift-6.2.4-RELEASE_static-linux-0.1.0, true",
    "6.2.3, swift-6.2.4-RELEASE_static-linux-0.1.0, false",
    "6.4.0, swift-6.4.0-RELEASE_wasm-embedded, true",
    "6.4.0, swift-6.4-RELEASE_wasm, true",
    "6.4.1, swift-6.4-RELEASE_wasm, false",
    "main-snapshot-2025-10-16, swift-DEVELOPMENT-SNAPSHOT-2025-10-16-a-android-0.1, true",
    "6.4-snapshot-2026-09-04, swift-6.4.x-DEVELOPMENT-SNAPSHOT-2026-09-04-a_android, true",
    "main-snapshot-2026-09-04, swift-6.4.x-DEVELOPMENT-SNAPSHOT-2026-09-04-a_android, false"
  })
  void anArtifactsIdGivesItsVersion(String version, String id, boolean fits) {
    assertThat(Sdks.isOf(Version.parse(version).orElseThrow(), id)).isEqualTo(fits);
  }
}
