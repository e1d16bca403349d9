package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.debian.Kit;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** WasmEdge, which Debian packages, so that it can be fetched. */
final class WasmEdge extends WasmRuntime {
  @Override
  public String id() {
    return "wasmedge";
  }

  @Override
  List<Object> arguments(Path module, String task) {
    return List.of(module, task);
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
  public boolean canBeFetched() {
    return true;
  }

  @Override
  Command elsewhere(Toolchain toolchain, Kits kits) throws IOException {
    return NotMeasured.require(kits, Kit.programs(id(), List.of(id()), List.of(id())))
        .command(id());
  }
}
