package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.debian.Kit;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** WasmEdge, which Debian packages, so that it can be fetched. */
final class WasmEdge extends WasmRuntime {
  @Override
  String id() {
    return "wasmedge";
  }

  @Override
  Command arguments(
      Path module, List<String> variables, List<Path> folders, List<String> arguments) {
    if (currentAndAbove(folders).size() > 1)
      throw cannot("open data above the current folder", "Run from a folder that holds the data");
    return Command.of()
        .withEach("--env", variables)
        .withEach("--dir", currentAndAbove(folders))
        .with(module, arguments);
  }

  @Override
  String mode() {
    return "interpreted";
  }

  @Override
  boolean reportsTrapsOnStandardOutput() {
    return true;
  }

  @Override
  boolean canBeFetched() {
    return true;
  }

  @Override
  Command elsewhere(Toolchain toolchain, Prerequisites prerequisites) throws IOException {
    return prerequisites.kit(Kit.programs(id(), List.of(id()), List.of(id()))).command(id());
  }
}
