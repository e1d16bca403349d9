package dev.swiftmark.targets.wasm;

import java.nio.file.Path;
import java.util.List;

/** Wasmer, without its cache of compiled modules. */
final class Wasmer extends WasmRuntime {
  @Override
  public String id() {
    return "wasmer";
  }

  @Override
  List<Object> arguments(Path module, String task) {
    return List.of("run", "--disable-cache", module, "--", task);
  }

  @Override
  String mode() {
    return "compiled at each launch";
  }
}
