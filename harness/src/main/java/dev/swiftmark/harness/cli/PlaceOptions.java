package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.Selector;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say which toolchains build for which targets. */
final class PlaceOptions {
  @Option(
      names = "--toolchain",
      paramLabel = "SELECTOR",
      description = "Such as " + Selector.FORMS + ".")
  private List<String> toolchains = new ArrayList<>();

  @Option(
      names = "--sdk",
      paramLabel = "PATH|ID",
      description =
          "A Swift SDK bundle, packed or not, or one that `swift sdk install` installed (default:"
              + " an installed one that fits, or else swift.org's).")
  private List<String> sdks = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "ID",
      description = "See `swiftmark list` (default: this machine's own).")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--runner",
      paramLabel = "RUNNER",
      description =
          "Where programs run, such as node, container:IMAGE or adb:SERIAL (default: each target's"
              + " quickest).")
  private List<String> runners = new ArrayList<>();

  Settings addTo(Settings settings) {
    return settings
        .typed("toolchain", toolchains)
        .typed("sdk", sdks)
        .typed("target", targets)
        .typed("runner", runners);
  }
}
