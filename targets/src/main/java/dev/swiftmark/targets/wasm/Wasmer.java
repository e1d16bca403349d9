package dev.swiftmark.targets.wasm;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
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
  Command arguments(
      Path module, List<String> variables, List<Path> folders, List<String> arguments) {
    return Command.of("run", "--disable-cache")
        .withEach("--env", variables)
        .withEach("--volume", folders.stream().map(Wasmer::volume).toList())
        .with(module, "--", arguments);
  }

  /** A module's paths begin at the root of Wasmer's own file system, where nothing is above. */
  private static String volume(Path folder) {
    if (folder.toString().equals(".")) return ".:/";
    throw new NotMeasured(
        Status.UNSUPPORTED,
        "Wasmer cannot open data above the current folder. Run from a folder that holds the data,"
            + " or choose another --runner.");
  }

  @Override
  String mode() {
    return "compiled at each launch";
  }
}
