package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.settings.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a run that is stored. */
final class RunOptions {
  @Option(
      names = "--shard",
      paramLabel = "K/N",
      description = "Measure only this part; `merge` joins the parts.")
  private @Nullable String shard;

  @Option(
      names = "--reference",
      paramLabel = "SELECTOR",
      description = "Interleave each timing with this pinned toolchain's, and store the ratio.")
  private @Nullable String reference;

  Settings addTo(Settings settings) {
    return settings.typed("shard", shard).typed("reference", reference);
  }
}
