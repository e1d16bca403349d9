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
  Command arguments(
      Path module, List<String> variables, List<Path> folders, List<String> arguments) {
    return Command.of("run", "--disable-cache")
        .withEach("--env", variables)
        .withEach("--volume", folders.stream().map(this::volume).toList())
        .with(module, "--", arguments);
  }

  /** A module's paths begin at the root of Wasmer's own file system, where no folder can be put. */
  private String volume(Path folder) {
    String name = String.valueOf(folder.getFileName());
    if (name.equals(".") || name.equals(".."))
      throw cannot("open data that is in no folder of its own", "Put it in one, such as data/");
    return folder + ":/" + name;
  }

  @Override
  boolean passesOn(String value) {
    return !value.isEmpty();
  }

  @Override
  String mode() {
    return "compiled at each launch";
  }
}
