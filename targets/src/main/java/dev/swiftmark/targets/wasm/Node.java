package dev.swiftmark.targets.wasm;

import java.nio.file.Path;
import java.util.List;

/** Node.js, with its built-in WASI. */
final class Node extends WasmRuntime {
  // start() returns the guest's status, and node would otherwise exit with 0.
  private static final String SCRIPT =
      """
      const args = process.argv.slice(1);
      const wasi = new (require('node:wasi').WASI)({ version: 'preview1', args, returnOnExit: true });
      const compiled = new WebAssembly.Module(require('node:fs').readFileSync(args[0]));
      const imports = { wasi_snapshot_preview1: wasi.wasiImport };
      try { process.exitCode = wasi.start(new WebAssembly.Instance(compiled, imports)); }
      catch (trap) { console.error(String(trap)); process.exitCode = 1; }
      """;

  @Override
  public String id() {
    return "node";
  }

  @Override
  List<Object> arguments(Path module, String task) {
    return List.of("--no-warnings", "-e", SCRIPT.replace('\n', ' '), module, task);
  }

  @Override
  String mode() {
    return "compiled at each launch";
  }
}
