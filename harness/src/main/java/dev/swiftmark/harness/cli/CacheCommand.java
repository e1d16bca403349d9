package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.jobs.CacheUse;
import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.report.Scale;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Folding;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
    description = "Show or clear the build cache. Toolchains and runs are no part of it.")
final class CacheCommand {
  @CommandLine.Command(description = "Print its folder, its size and its limit.")
  void show(@Mixin CommonOptions options) throws IOException {
    Cache cache = options.open().home().cache();
    Main.OUT.println(
        Folding.message(
            "%s holds %s, of at most %s (%s)."
                .formatted(
                    cache.root(), size(cache.bytes()), size(CacheUse.limit()), CacheUse.LIMIT)));
  }

  @CommandLine.Command(description = "Delete all that it holds.")
  void clear(@Mixin CommonOptions options) throws IOException {
    Workspace workspace = options.open();
    workspace
        .console()
        .say("Removed " + size(workspace.home().cache().clear(workspace.console())) + ".");
  }

  private static String size(long bytes) {
    return Scale.brief(Unit.BYTES, (double) bytes);
  }
}
