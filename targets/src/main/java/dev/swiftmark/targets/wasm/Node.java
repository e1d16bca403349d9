package dev.swiftmark.targets.wasm;

import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Path;
import java.util.List;

/** Node.js, with its built-in WASI. */
final class Node extends WasmRuntime {
  // start() returns the guest's status, and node would otherwise exit with 0.
  // Node 20 and 22 crash if they collect garbage in a direct call from Wasm to WASI, so each call
  // goes through a closure. V8's flag against such calls would slow every launch.
  private static final String SCRIPT =
      """
      const args = process.argv.slice(1), list = () => args.splice(0, Number(args.shift()));
      const env = Object.fromEntries(list().map(each => each.split(/=(.*)/s)));
      const preopens = Object.fromEntries(list().map(each => [each, each]));
      const wasi = new (require('node:wasi').WASI)({ version: 'preview1', args, env, preopens, returnOnExit: true });
      const compiled = new WebAssembly.Module(require('node:fs').readFileSync(args[0]));
      const calls = Object.entries(wasi.wasiImport).map(([name, call]) => [name, (...values) => call(...values)]);
      const imports = { wasi_snapshot_preview1: Object.fromEntries(calls) };
      let instance;
      if (WebAssembly.Module.imports(compiled).some(each => each.module == 'swiftmark'))
        Object.assign(imports, require(require('node:path').resolve(args[0], '../swiftmark-host.cjs'))(() => instance));
      try { process.exitCode = wasi.start(instance = new WebAssembly.Instance(compiled, imports)); }
      catch (trap) { console.error(String(trap)); process.exitCode = 1; }
      """;

  @Override
  String id() {
    return "node";
  }

  @Override
  Command arguments(
      Path module, List<String> variables, List<Path> folders, List<String> arguments) {
    return Command.of(
        "--no-warnings",
        "-e",
        SCRIPT.replace('\n', ' '),
        variables.size(),
        variables,
        currentAndAbove(folders).size(),
        currentAndAbove(folders),
        module,
        arguments);
  }

  @Override
  String mode() {
    return "compiled at each launch";
  }
}
