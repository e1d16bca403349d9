package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.UserError;
import java.util.Optional;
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

  Optional<Shard> shard(Settings settings) {
    return settings.one("shard", shard, Shard::parse);
  }

  Optional<Selector> reference(Settings settings) {
    return settings.one("reference", reference, RunOptions::pinned);
  }

  private static Selector pinned(String text) {
    Selector selector = Selector.parse(text, Workspace.HERE);
    if (selector instanceof Selector.Official official && !official.version().isExact())
      throw new UserError(
          "The reference must not move, as '" + text + "' does. Name one such as 6.2.3.");
    return selector;
  }
}
