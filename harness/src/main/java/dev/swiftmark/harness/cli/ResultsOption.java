package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where runs are stored. */
final class ResultsOption {
  @Option(
      names = "--results",
      paramLabel = "DIR",
      description = "The folder of run files (default: results).")
  private @Nullable String results;

  Settings addTo(Settings settings) {
    return settings.typed("results", results);
  }
}
