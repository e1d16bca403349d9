package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.full.FullSwift;
import dev.swiftmark.targets.full.Linkage;
import dev.swiftmark.targets.full.Linker;
import dev.swiftmark.targets.full.Platform;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import java.io.IOException;
import java.util.List;

/** A WASI command module with the full standard library. */
public final class Wasm implements WasiTarget {
  @Override
  public String id() {
    return "wasm";
  }

  @Override
  public String description() {
    return "the Wasm SDK, with the full standard library";
  }

  @Override
  public Recipe recipe(Toolchain toolchain, Runner runner, Prerequisites prerequisites)
      throws IOException {
    Platform wasi =
        Platform.of(
            prerequisites.sdk(toolchain, SdkKind.WASM, "wasm32"),
            Linker.WASM,
            Linkage.STATIC_ALL,
            "-z",
            "stack-size=" + STACK);
    return new FullSwift(toolchain, wasi, List.of(wasi), List.of(), List.of());
  }

  @Override
  public List<Runner> runners() {
    return WasmRuntime.all(false);
  }
}
