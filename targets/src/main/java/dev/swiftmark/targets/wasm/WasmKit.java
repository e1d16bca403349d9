package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The interpreter that comes with Swift. */
final class WasmKit extends WasmRuntime {
  @Override
  String id() {
    return "wasmkit";
  }

  @Override
  Command arguments(
      Path module, List<String> variables, List<Path> folders, List<String> arguments) {
    return Command.of("run")
        .withEach("--env", variables)
        .withEach("--dir", currentAndAbove(folders))
        .with(module, arguments);
  }

  /** It cuts a value at its first =. */
  @Override
  boolean passesOn(String value) {
    return !value.isEmpty() && !value.contains("=");
  }

  @Override
  String mode() {
    return "interpreted";
  }

  @Override
  Command elsewhere(Toolchain toolchain, Prerequisites prerequisites) throws IOException {
    Path bundled = toolchain.clang().resolveSibling(id());
    return Files.isExecutable(bundled)
        ? Command.of(bundled)
        : super.elsewhere(toolchain, prerequisites);
  }
}
