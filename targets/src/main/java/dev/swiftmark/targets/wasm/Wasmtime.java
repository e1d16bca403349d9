package dev.swiftmark.targets.wasm;

import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Path;
import java.util.List;

/** The Bytecode Alliance's runtime. */
final class Wasmtime extends WasmRuntime {
  @Override
  String id() {
    return "wasmtime";
  }

  @Override
  Command arguments(
      Path module, List<String> variables, List<Path> folders, List<String> arguments) {
    return Command.of("run", "-C", "cache=n")
        .withEach("--env", variables)
        .withEach("--dir", currentAndAbove(folders))
        .with(module, arguments);
  }

  @Override
  String mode() {
    return "compiled at each launch";
  }
}
