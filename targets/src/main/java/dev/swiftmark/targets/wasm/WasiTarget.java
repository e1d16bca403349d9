package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.Target;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import java.util.Optional;

/** A WASI command module. swift.org has one bundle for both kinds. */
interface WasiTarget extends Target {
  int STACK = 1 << 20;

  @Override
  default String packageTriple() {
    return "wasm32-unknown-wasip1";
  }

  @Override
  default Optional<SdkKind> sdk() {
    return Optional.of(SdkKind.WASM);
  }
}
