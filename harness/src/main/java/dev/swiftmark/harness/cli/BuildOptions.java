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

  @Option(
      names = "--traits",
      paramLabel = "LIST",
      description = "A package's traits, in place of its default ones, as in SwiftPM.")
  private List<String> traits = new ArrayList<>();

  Settings addTo(Settings settings) {
    return placeOptions
        .addTo(settings)
        .typed("opt", optimizations)
        .typed("flags", flags)
        .typed("traits", traits);
  }
}
