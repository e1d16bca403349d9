package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.dashboard.Dashboard;
import dev.swiftmark.harness.dashboard.Preview;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

@CommandLine.Command(description = "Build a static site from the stored runs.", sortOptions = false)
final class DashboardCommand implements Callable<Integer> {
  @Option(
      names = "--results",
      paramLabel = "DIR",
      description = "The folder of run files (default: results).")
  private @Nullable String results;

  @Option(names = "--out", paramLabel = "DIR", description = "The site's folder (default: site).")
  private String out = "site";

  @Option(names = "--serve", description = "Then serve it to this machine alone, until Ctrl-C.")
  private boolean serve;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Settings settings = Settings.in(Workspace.HERE);
    RunFiles runs = OutputOptions.runFiles(settings, results);
    Console console = new Console(Main.ERR, Boolean.getBoolean("swiftmark.terminal"), false);
    Path site = Path.of(out);
    Path page = Dashboard.build(runs, new Thresholds(settings.thresholds()), site, console);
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
