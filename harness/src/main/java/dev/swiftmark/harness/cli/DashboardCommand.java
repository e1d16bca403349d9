package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.dashboard.Dashboard;
import dev.swiftmark.harness.dashboard.Preview;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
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
    Settings settings = results.addTo(Settings.here());
    RunFiles runs = settings.runFiles();
    Path site = Path.of(out);
    // Only a new project, which has named no folder and has no site, is told how to start.
    boolean named = settings.one("results", name -> name).isPresent();
    if (!Files.exists(runs.folder()) && (named || Dashboard.isSite(site)))
      throw new UserError(
          "There is no folder %s, so the site is left as it is. Name the folder of runs with --results."
              .formatted(runs.folder()));
    // A night without a stored outcome is judged as the nightly job would judge it.
    Settings nightly = results.addTo(settings.forNightly());
    Console console = Main.console(false);
    Path page =
        new Dashboard(runs, nightly.rules(), () -> nightly.baselines(nightly.runFiles()), console)
            .build(site);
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
