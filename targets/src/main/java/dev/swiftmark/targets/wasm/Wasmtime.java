package dev.swiftmark.targets.wasm;

import java.nio.file.Path;
import java.util.List;

/** The Bytecode Alliance's runtime. */
final class Wasmtime extends WasmRuntime {
  @Override
  public String id() {
    return "wasmtime";
  }

  @Override
  List<Object> arguments(Path module, String task) {
    return List.of("run", "-C", "cache=n", module, task);
  }

  @Override
  String mode() {
    return "compiled at each launch";
  }
}
