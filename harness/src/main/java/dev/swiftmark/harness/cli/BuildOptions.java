package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how programs are built. */
final class BuildOptions {
  @Mixin private PlaceOptions placeOptions;

  @Option(names = "--opt", paramLabel = "LEVEL", description = "O (the default), Osize or Onone.")
  private List<String> optimizations = new ArrayList<>();

  @Option(names = "-Xswiftc", paramLabel = "FLAG", description = "Pass a flag to the compiler.")
  private List<String> flags = new ArrayList<>();

  Settings addTo(Settings settings) {
    return placeOptions.addTo(settings).typed("opt", optimizations).typed("flags", flags);
  }
}
