package dev.swiftmark.targets.wasm;

import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Path;
import java.util.List;

/** Wasmer, without its cache of compiled modules. */
final class Wasmer extends WasmRuntime {
  @Override
  String id() {
    return "wasmer";
  }

  @Override
  Command arguments(Path module, List<String> variables, List<String> arguments) {
    return Command.of("run", "--disable-cache")
        .withEach("--env", variables)
        .with(module, "--", arguments);
  }

  @Override
  String mode() {
    return "compiled at each launch";
  }
}
