package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Builds the static site in one pass over the runs, of which it holds one at a time. */
public final class Dashboard {
  /** All that the first page loads besides each lane's last night. */
  private record Index(
      int runs, List<Track> series, List<Lane.Latest> lanes, List<String> leftOut) {}

  private final RunFiles files;
  private final Thresholds thresholds;
  private final Site site;
  private final Console console;
  private final Intake intake;
  private final Numbering<Track> series = new Numbering<>();
  private final History history = new History();
  private final Charts charts;
  private final List<Heading> headings = new ArrayList<>();
  private final SortedMap<String, Lane> lanes = new TreeMap<>();

  private Dashboard(RunFiles files, Thresholds thresholds, Site site, Console console)
      throws IOException {
    this.files = files;
    this.thresholds = thresholds;
    this.site = site;
    this.console = console;
    intake = new Intake(console);
    charts = new Charts(site, series, thresholds);
  }

  /** Returns the first page. If this fails, the site that was in {@code out} stays whole. */
  public static Path build(RunFiles runs, Rules rules, List<Run> pinned, Path out, Console console)
      throws IOException {
    if (Files.isRegularFile(runs.folder()))
      throw new UserError(runs.folder() + " is a file. Name the folder of runs with --results.");
    try (Site site = Site.draftIn(out, console)) {
      int published = new Dashboard(runs, rules.thresholds(), site, console).write();
      Path page = site.publish();
      console.say(
          published == 0
              ? "There is no run to show in " + runs.folder() + ", so the site says how to start."
              : "The site in %s shows %d run%s."
                  .formatted(out, published, published == 1 ? "" : "s"));
      return page;
    }
  }

  public static boolean isSite(Path folder) {
    return Site.isIn(folder);
  }

  private int write() throws IOException {
    readRuns();
    charts.write();
    List<Lane.Latest> latest = new ArrayList<>();
    for (Lane lane : lanes.values())
      latest.add(lane.write(site, files, thresholds, series, charts));
    site.data("runs", headings);
    site.data("features", Features.in(files.folder(), intake));
    site.data("index", new Index(headings.size(), series.all(), latest, intake.leftOut()));
    return headings.size();
  }

  private void readRuns() throws IOException {
    List<Path> all = files.list();
    try (Console.Progress progress = console.items("Reading runs", all.size())) {
      for (int i = 0; i < all.size(); i++) {
        Path file = all.get(i);
        history.forgetBefore(RunFiles.idOf(all.get(Math.max(0, i - History.MOST_RUNS))));
        Optional<Run> run = intake.read(file);
        // As on the command line, even a run that is not shown tells of drift.
        run.ifPresent(history::add);
        if (run.isPresent() && intake.admits(run.get(), file)) add(run.get(), file);
        progress.advance(1);
      }
    }
  }

  private void add(Run run, Path file) throws IOException {
    Heading heading = Heading.of(headings.size(), run);
    headings.add(heading);
    lanes.computeIfAbsent(run.lane(), unused -> new Lane()).add(heading, file, run);
    site.data("runs/" + heading.number(), Snapshot.of(run, thresholds, history, series));
    charts.add(heading, run);
  }
}
