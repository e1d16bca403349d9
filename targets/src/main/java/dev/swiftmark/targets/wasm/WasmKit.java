package dev.swiftmark.targets.wasm;

import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The interpreter that comes with Swift. */
final class WasmKit extends WasmRuntime {
  @Override
  public String id() {
    return "wasmkit";
  }

  @Override
  List<Object> arguments(Path module, String task) {
    return List.of("run", module, task);
  }

  @Override
  String mode() {
    return "interpreted";
  }

  @Override
  Command elsewhere(Toolchain toolchain, Kits kits) throws IOException {
    Path bundled = toolchain.clang().resolveSibling(id());
    return Files.isExecutable(bundled) ? Command.of(bundled) : super.elsewhere(toolchain, kits);
  }
}
