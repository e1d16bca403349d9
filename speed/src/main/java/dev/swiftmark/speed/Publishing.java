package dev.swiftmark.speed;

import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The dashboard of a long history, built in a heap of 512 MB, and its first chart. */
final class Publishing {
  private static final int ROUNDS = 5;

  private Publishing() {}

  static List<Ratio> measure(Lab lab) throws IOException {
    Path chromium =
        SearchPath.find("chromium")
            .orElseThrow(
                () ->
                    new UserError("This goal needs Chromium. Run: sudo apt-get install chromium"));
    Path site = lab.folder().resolve("site");
    double few = secondsToBuild(lab, 100, site);
    double many = secondsToBuild(lab, 1000, site);

    String chart = site.toUri() + "index.html#/history?benchmark=made-up/0&metric=launch";
    if (!lab.output(open(lab, chromium, chart)).contains("<canvas"))
      throw new UserError("Chromium drew no chart. Open " + chart + " to see why.");
    List<Double> waits = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      waits.add(
          lab.seconds(open(lab, chromium, chart))
              - lab.seconds(open(lab, chromium, "about:blank")));
    }
    return List.of(
        Ratio.atMost(11, "dashboard of 1,000 runs, against 100", many, few, "s"),
        Ratio.atMost(1, "its first chart, beyond a blank page", Lab.median(waits), 1, "s"));
  }

  private static double secondsToBuild(Lab lab, int nights, Path site) throws IOException {
    Path results = lab.folder().resolve("made-up-" + nights);
    new MadeUpHistory(2000).write(results, nights);
    return lab.seconds(
        lab.swiftmark("dashboard", "--results", results, "--out", site)
            .withEnvironment(Map.of("_JAVA_OPTIONS", "-Xmx512m")));
  }

  /** Ends once the page has loaded, and prints it. */
  private static Command open(Lab lab, Path chromium, String address) {
    Command browser =
        Command.of(chromium)
            .with("--headless", "--disable-gpu", "--disable-quic", "--no-first-run")
            .with("--disable-background-networking", "--disable-component-update", "--disable-sync")
            .with("--user-data-dir=" + lab.folder().resolve("browser"), "--dump-dom", address)
            .withEnvironment(System.getenv());
    // Its sandbox refuses to start as root.
    return "root".equals(System.getProperty("user.name")) ? browser.with("--no-sandbox") : browser;
  }
}
