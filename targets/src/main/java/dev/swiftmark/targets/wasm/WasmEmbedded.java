package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.embedded.EmbeddedSwift;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.util.List;

/** Embedded Swift as a WASI command module, on wasi-libc. */
public final class WasmEmbedded implements WasiTarget {
  static final int MEMORY_MIB = 256;

  private static final String TRIPLE = "wasm32-unknown-none-wasm";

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
    EmbeddedSwift.requireLibrary(toolchain, TRIPLE);
    WasiLibc wasi = WasiLibc.of(toolchain, prerequisites);
    int memory = MEMORY_MIB << 20;
    List<String> cFlags =
        Command.of("--target=wasm32-wasi", "-nostdlibinc", "-isystem", wasi.headers())
            .with("-DMEMORY_SIZE=" + memory)
            .words();
    EmbeddedSwift swift =
        new EmbeddedSwift(toolchain, TRIPLE, List.of(), cFlags, wasi.fingerprint());
    // With the stack first, an overflow traps and does not run into the globals.
    Command linker =
        toolchain.tool(
            "wasm-ld", "--stack-first", "-z", "stack-size=" + STACK, "--max-memory=" + memory);
    return swift.recipe(
        (build, variant) ->
            swift.link(
                build,
                variant,
                List.of("wasi.c"),
                linker,
                wasi.files(),
                "__main_argc_argv",
                "main.wasm"));
  }

  @Override
  public List<Runner> runners() {
    return WasmRuntime.all(true);
  }
}
