package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which version of a benchmark a commit is measured with. */
final class SameBenchmarksOption {
  @Option(
      names = "--same-benchmarks",
      negatable = true,
      description =
          "Measure each commit with the working tree's benchmarks, even where it has its own.")
  private @Nullable Boolean same;

  Settings addTo(Settings settings) {
    return settings.typed("same-benchmarks", same == null ? null : same.toString());
  }
}
