package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.embedded.EmbeddedSwift;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.debian.Kit;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Embedded Swift as a WASI command module, on wasi-libc. */
public final class WasmEmbedded implements Target {
  static final int MEMORY_MIB = 256;
  private static final int STACK = 1 << 20;
  private static final String TRIPLE = "wasm32-unknown-none-wasm";
  private static final String LIBC = "usr/lib/wasm32-wasi/";
  private static final String BUILTINS =
      "usr/lib/llvm-19/lib/clang/19/lib/wasi/libclang_rt.builtins-wasm32.a";
  private static final String HEADERS = "usr/include/wasm32-wasi";

  @Override
  public String id() {
    return "wasm-embedded";
  }

  @Override
  public String description() {
    return "Embedded Swift as a WASI command module";
  }

  @Override
  public Recipe recipe(Toolchain toolchain, Kits kits) throws IOException {
    EmbeddedSwift.requireLibrary(toolchain, TRIPLE);
    List<String> files = List.of(LIBC + "crt1-command.o", LIBC + "libc.a", BUILTINS);
    Pattern wanted = Pattern.compile(String.join("|", files) + "|" + HEADERS + "/.*");
    Kit.Found wasi =
        NotMeasured.require(
            kits,
            new Kit(
                "wasi-libc",
                List.of("wasi-libc", "libclang-rt-19-dev-wasm32"),
                false,
                wanted,
                files));
    int memory = MEMORY_MIB << 20;
    List<String> cFlags =
        List.of(
            "--target=wasm32-wasi",
            "-nostdlibinc",
            "-isystem",
            wasi.get(HEADERS).toString(),
            "-DMEMORY_SIZE=" + memory);
    EmbeddedSwift swift = new EmbeddedSwift(toolchain, TRIPLE, List.of(), cFlags, wasi);
    List<Path> libraries = files.stream().map(wasi.root()::resolve).toList();
    // With the stack first, an overflow traps and does not run into the globals.
    Command linker =
        toolchain.tool(
            "wasm-ld", "--stack-first", "-z", "stack-size=" + STACK, "--max-memory=" + memory);
    return (build, variant) ->
        swift
            .link(
                build,
                variant,
                List.of("wasi.c"),
                linker,
                libraries,
                "__main_argc_argv",
                "main.wasm")
            .build();
  }

  /** By the time that each takes to start. */
  @Override
  public List<Runner> runners() {
    return List.of(new Wasmtime(), new WasmKit(), new Wasmer(), new WasmEdge(), new Node());
  }

  @Override
  public String countingMethod() {
    return EmbeddedSwift.COUNTING_METHOD;
  }
}
