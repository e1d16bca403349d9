package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.embedded.EmbeddedLibrary;
import dev.swiftmark.targets.embedded.EmbeddedSwift;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.swiftorg.SwiftSdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Embedded Swift as a WASI command module, on wasi-libc. */
public final class WasmEmbedded implements WasiTarget {
  static final int MEMORY_MIB = 256;

  /** A toolchain's own Embedded library is for no system, and so lacks concurrency and WASILibc. */
  private static final String BARE_TRIPLE = "wasm32-unknown-none-wasm";

  /** Toolsets leave some of these to the driver. A program links only what it calls of them. */
  private static final List<String> FOR_CONCURRENCY =
      List.of(
          "libswift_Concurrency.a",
          "libswift_ConcurrencyDefaultExecutor.a",
          "libc++.a",
          "libc++abi.a");

  @Override
  public String id() {
    return "wasm-embedded";
  }

  @Override
  public String description() {
    return "Embedded Swift as a WASI command module";
  }

  @Override
  public Recipe recipe(Toolchain toolchain, Runner runner, Prerequisites prerequisites)
      throws IOException {
    if (toolchain.sdks().isEmpty()) EmbeddedSwift.requireLibrary(toolchain, BARE_TRIPLE);
    Optional<SwiftSdk> sdk =
        NotMeasured.containing(() -> prerequisites.sdks().forEmbeddedWasm(toolchain));
    Optional<SwiftSdk> ofSdk = sdk.filter(SwiftSdk::isEmbedded);
    if (ofSdk.isEmpty()) EmbeddedSwift.requireLibrary(toolchain, BARE_TRIPLE);
    EmbeddedLibrary library =
        ofSdk.map(EmbeddedLibrary::of).orElse(EmbeddedLibrary.of(toolchain, BARE_TRIPLE));
    WasiLibc wasi = sdk.isPresent() ? WasiLibc.of(sdk.get()) : WasiLibc.ofDebian(prerequisites);
    int memory = MEMORY_MIB << 20;
    List<String> cFlags =
        Command.of("--target=wasm32-wasi", "-nostdlibinc", "-isystem", wasi.headers())
            .with("-DMEMORY_SIZE=" + memory, ofSdk.map(SwiftSdk::cOptions).orElse(List.of()))
            .words();
    EmbeddedSwift swift =
        new EmbeddedSwift(toolchain, library, List.of(), cFlags, wasi.fingerprint());
    // With the stack first, an overflow traps and does not run into the globals.
    Command linker =
        toolchain
            .tool("wasm-ld", "--stack-first", "-z", "stack-size=" + STACK, "--max-memory=" + memory)
            .with(ofSdk.map(each -> librariesOf(each, wasi)).orElse(List.of()));
    return swift.recipe(
        (build, variant) ->
            swift.link(
                build,
                variant,
                List.of(swift.compilation().c("wasi.c")),
                linker,
                wasi.files(),
                "__main_argc_argv",
                "main.wasm"));
  }

  private static List<String> librariesOf(SwiftSdk sdk, WasiLibc wasi) {
    List<Path> folders = List.of(EmbeddedLibrary.of(sdk).folder(), wasi.folder());
    List<Path> archives =
        FOR_CONCURRENCY.stream()
            .flatMap(name -> folders.stream().map(folder -> folder.resolve(name)))
            .filter(Files::exists)
            .toList();
    return Command.of().withEach("-L", folders).with(sdk.linkerWords(), archives).words();
  }

  @Override
  public List<Runner> runners() {
    return WasmRuntime.all(true);
  }
}
