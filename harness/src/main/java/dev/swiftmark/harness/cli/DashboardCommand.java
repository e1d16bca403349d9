package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.dashboard.Dashboard;
import dev.swiftmark.harness.dashboard.Preview;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(description = "Build a static site from the stored runs.", sortOptions = false)
final class DashboardCommand implements Callable<Integer> {
  @Mixin private ResultsOption results;

  @Option(names = "--out", paramLabel = "DIR", description = "The site's folder (default: site).")
  private String out = "site";

  @Option(names = "--serve", description = "Then serve it to this machine alone, until Ctrl-C.")
  private boolean serve;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Settings settings = results.addTo(Settings.here().forNightly());
    Console console = Main.console(false);
    Path site = Path.of(out);
    Path page =
        Dashboard.build(
            settings.runFiles(),
            settings.rules(),
            settings.baselines(settings.runFiles()),
            site,
            console);
    if (!serve) {
      Main.OUT.println(page.toUri());
      return ExitStatus.FINE;
    }
    try (Preview preview = new Preview(site)) {
      Main.OUT.println(preview.address());
      console.say("Serving until Ctrl-C.");
      Thread.currentThread().join();
    }
    return ExitStatus.FINE;
  }
}
