package dev.swiftmark.endtoend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.base.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bundles that users bring themselves. */
class SdkIT {
  private static final String ID = "swift-6.2.3-RELEASE_wasm";

  @TempDir Path folder;

  private Swiftmark withTheRealWasmSdk() throws Exception {
    return Swiftmark.in(folder)
        .write(
            "swiftmark.toml",
            "toolchain = 'debian:sid'\nsdk = '%s'".formatted(StandIns.realWasmSdk()))
        .write(
            "boxes.swift",
            """
            import Swiftmark
            import WASILibc
            if CommandLine.arguments.last == "--trap" {
              // Reflection is what only the full library has.
              let fields = Mirror(reflecting: (1, 2)).children.count
              fatalError("\\(fields) fields, and a task: \\(getenv("SWIFTMARK_TASK") != nil)")
            }
            final class Box { var value = 1 }
            benchmark("make") { blackHole(Box()) }
            """);
  }

  @Test
  void theRealWasmSdkIsCountedAndRecorded() throws Exception {
    var run =
        withTheRealWasmSdk()
            .run("run boxes.swift --metric allocations,size --format json")
            .expect(0);

    assertThat(run.results()).allMatch(each -> each.measured() && each.target().equals("wasm"));
    assertThat(run.scores("boxes/make", "allocations")).containsExactly(1.0);
    String checksum = DigestUtils.sha256Hex(Files.readAllBytes(StandIns.realWasmSdk()));
    assertThat(run.run().toolchains().get(0).packages())
        .containsEntry("wasm-sdk", ID + " " + checksum);
  }

  /** A module that traps is launched only once, and some runtimes take seconds to load this one. */
  @Test
  void everyRuntimeGivesAFullModuleItsTaskAndItsArgumentsAndShowsItsTrap() throws Exception {
    List<String> runners = new ArrayList<>(List.of("wasmkit", "wasmedge"));
    runners.addAll(Needs.anyOf("node", "wasmer"));

    var run =
        withTheRealWasmSdk()
            .run(
                "run boxes.swift --metric time --timeout 300s --format json --runner "
                    + String.join(",", runners)
                    + " -- --trap")
            .expect(3);

    assertThat(run.results()).extracting(Result::runner).containsExactlyElementsOf(runners);
    assertThat(run.results())
        .allSatisfy(
            each ->
                assertThat(each.reason()).contains("a Swift trap", "2 fields, and a task: true"));
  }

  @Test
  void anSdkOfAnotherCompilerIsRefusedWithBothVersionsBeforeAnyBuild() throws Exception {
    var swiftmark = Swiftmark.in(folder);
    String line = "run launch/empty --target linux-dynamic,wasm --toolchain ";

    var refused =
        swiftmark.run(line + Official.toolchain(swiftmark), "--sdk", StandIns.realWasmSdk());

    assertThat(refused.expect(2).stderr())
        .contains(ID, "built by Swift version 6.2.3", "the compiler, Swift version 6.3.1")
        .doesNotContain("Building");
    assertThat(Folders.list(folder.resolve("results"))).isEmpty();
  }

  @Test
  void aBundleOfTheCompilersOwnVersionThatItCannotReadIsSaidToBeDamaged() throws Exception {
    var refused =
        Swiftmark.in(folder)
            .write("sdk/info.json", "{\"artifacts\": {\"a\": {\"variants\": [{\"path\": \".\"}]}}}")
            .write(
                "sdk/swift-sdk.json",
                "{\"targetTriples\": {\"wasm32-unknown-wasip1\": {\"swiftResourcesPath\": \".\"}}}")
            .write(
                "sdk/wasi/Swift.swiftmodule/wasm32-unknown-wasip1.swiftmodule",
                "Swift version 6.2.3 (swift-6.2.3-RELEASE), and no more")
            .run("run launch/empty --toolchain debian:sid --sdk sdk");

    assertThat(refused.expect(2).stderr()).contains("the bundle may be damaged: get it again");
  }

  @Test
  void anInstalledEmbeddedVariantIsWhatWasmEmbeddedBuildsWith() throws Exception {
    var swiftmark = Swiftmark.in(folder).with("HOME", folder);
    String toolchain = Official.toolchain(swiftmark);
    Path store = StandIns.installSid(swiftmark).getParent();
    installEmbeddedVariant(store);
    swiftmark.write(
        "wasi.swift",
        """
        #if !os(WASI) || !FROM_THE_TOOLSET
          #error("This is the toolchain's own library.")
        #endif
        @_extern(c) func only_in_the_sdk() -> Int32
        precondition(only_in_the_sdk() == 7)
        """);

    var run =
        swiftmark
            .run(
                "run wasi.swift --target wasm-embedded --format json --metric size,allocations",
                "--toolchain",
                toolchain)
            .expect(0);

    assertThat(run.results())
        .hasSize(2)
        .allMatch(
            each -> each.measured() && each.methodName().endsWith("an SDK's Embedded library"));
    assertThat(run.run().toolchains().get(0).packages().get("wasm-sdk"))
        .matches("mine_wasm-embedded \\p{XDigit}{32}");
  }

  /**
   * No bundle for this compiler is at hand. This one has upstream's layout and toolset, and the
   * toolchain's own library under a triple for WASI of the same length as its real one.
   */
  private void installEmbeddedVariant(Path store) throws Exception {
    Path usr = Official.folderIn(store.getParent()).resolve("usr");
    String bundle = ".swiftpm/swift-sdks/mine.artifactbundle/";
    Path embedded = folder.resolve(bundle + "swift/embedded");
    Swiftmark.in(folder)
        .write(
            bundle + "info.json",
            """
            {"artifacts": {"mine_wasm-embedded": {"type": "swiftSDK", "variants": [{"path": "sdk.json"}]}}}
            """)
        .write(
            bundle + "sdk.json",
            """
            {"targetTriples": {"wasm32-unknown-wasip1":
              {"sdkRootPath": "WASI.sdk", "swiftResourcesPath": "swift", "toolsetPaths": ["toolset.json"]}}}
            """)
        .write(
            bundle + "toolset.json",
            """
            {"swiftCompiler": {"extraCLIOptions": ["-static-stdlib", "-enable-experimental-feature", "Embedded",
              "-wmo", "-DFROM_THE_TOOLSET", "-Xlinker", "-lswift_Concurrency"]},
             "cCompiler": {"extraCLIOptions": ["-D__EMBEDDED_SWIFT__"]}}
            """)
        .with("USR", usr)
        .with("LIBC", store.resolve("wasi-libc/usr"))
        .with("BUNDLE", folder.resolve(bundle))
        .shell(
            """
            set -e
            cd "$BUNDLE"
            libraries=swift/embedded/wasm32-unknown-wasip1
            mkdir -p WASI.sdk/{include,lib} swift/clang/lib swift/embedded/Swift.swiftmodule $libraries
            cp -rL "$LIBC/include/wasm32-wasi" WASI.sdk/include/wasm32-wasip1
            cp -rL "$LIBC/lib/wasm32-wasi" WASI.sdk/lib/wasm32-wasip1
            cp -rL "$LIBC"/lib/llvm-*/lib/clang/*/lib/wasi swift/clang/lib/wasip1
            mkdir swift/clang/include && cp "$USR"/lib/swift/clang/include/{__std,std,float,limits,inttypes}*.h swift/clang/include/
            cp -rL "$USR/lib/swift/shims" swift/
            cp "$USR"/lib/swift/embedded/wasm32-unknown-none-wasm/*.a $libraries/
            echo 'int only_in_the_sdk(void) { return 7; }' |
              "$USR/bin/clang" --target=wasm32-wasip1 -xc -c - -o seven.o
            "$USR/bin/llvm-ar" rc $libraries/libswift_Concurrency.a seven.o
            """);
    String bare = "wasm32-unknown-none-wasm";
    Files.writeString(
        embedded.resolve("Swift.swiftmodule/wasm32-unknown-wasip1.swiftmodule"),
        Files.readString(
                usr.resolve("lib/swift/embedded/Swift.swiftmodule/" + bare + ".swiftmodule"),
                ISO_8859_1)
            .replace(bare, "wasm32-anyvendors-wasip1"),
        ISO_8859_1);
  }
}
