package dev.swiftmark.harness.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.git.Remote;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOPredicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds the static site in one pass over the runs, of which it holds a few for each lane.
 *
 * @param pinned reads the baselines. One that cannot be read does not stop the build
 */
public record Dashboard(
    RunFiles files, Rules rules, IOSupplier<List<Run>> pinned, Console console) {
  /** What the nightly job printed, which it leaves beside the first page. */
  private static final String SUMMARY = "summary.md";

  /**
   * What every view needs.
   *
   * @param summary the name of that file, if it is of the job that is shown
   * @param remarks what each one means
   * @param compilersPage as {@link Remote#rangePattern} gives it, for Swift's repository
   */
  private record SiteIndex(
      Outcome outcome,
      List<String> jobLanes,
      List<String> absentLanes,
      int runs,
      @Nullable String summary,
      @JsonUnwrapped SeriesCatalog.Index catalog,
      List<Lane.Latest> lanes,
      List<String> leftOut,
      Map<String, String> remarks,
      String compilersPage) {}

  public static boolean isSite(Path folder) {
    return Site.isIn(folder);
  }

  /** Returns the first page. If this fails, the site that was in {@code out} stays whole. */
  public Path build(Path out) throws IOException {
    return publish(out, LastJob::among, null);
  }

  /** For the nightly job, which knows its outcome even where it got no night to store. */
  public Path build(Path out, LastJob job, String summary) throws IOException {
    return publish(out, nights -> job, summary);
  }

  private Path publish(
      Path out, Function<List<Lane.LatestNight>, LastJob> lastJob, @Nullable String summary)
      throws IOException {
    if (Files.isRegularFile(files.folder()))
      throw new UserError(files.folder() + " is a file. Name the folder of runs with --results.");
    try (Site site = Site.draftIn(out, console)) {
      int published =
          write(site, lastJob, ids -> summary != null || tellsOf(out.resolve(SUMMARY), ids));
      Path page = site.publish();
      if (summary != null) Files.writeString(out.resolve(SUMMARY), summary);
      console.say(
          published == 0
              ? "There is no run to show in " + files.folder() + ", so the site says how to start."
              : "The site in %s shows %d run%s."
                  .formatted(out, published, published == 1 ? "" : "s"));
      return page;
    }
  }

  /** An earlier job's summary stays in the folder, and must not pass for the last one's. */
  private static boolean tellsOf(Path summary, List<String> runs) throws IOException {
    if (runs.isEmpty() || !Files.isRegularFile(summary)) return false;
    return runs.stream().allMatch(new String(Files.readAllBytes(summary), UTF_8)::contains);
  }

  /**
   * Returns how many runs are shown.
   *
   * @param hasSummary is given the ids of the last job's nights
   */
  private int write(
      Site site,
      Function<List<Lane.LatestNight>, LastJob> lastJob,
      IOPredicate<List<String>> hasSummary)
      throws IOException {
    LeftOutFiles leftOut = new LeftOutFiles(console);
    SeriesCatalog catalog = new SeriesCatalog();
    Charts charts = new Charts(site, catalog, rules.thresholds());
    SortedMap<String, Lane> lanes = new TreeMap<>();
    List<Heading> headings = writeRuns(new RunReader(files, leftOut), site, catalog, charts, lanes);

    for (Lane lane : lanes.values()) lane.finish();
    SeriesCatalog.Index names = catalog.index();
    List<Lane.Latest> latest = new ArrayList<>();
    for (Lane lane : lanes.values())
      latest.add(lane.latest(new Summaries(site, rules, names::groupOf)));
    LastJob job =
        lastJob.apply(
            lanes.values().stream().flatMap(lane -> lane.latestNight().stream()).toList());
    List<String> nights =
        latest.stream()
            .map(Lane.Latest::run)
            .filter(run -> job.lanes().contains(run.lane()))
            .map(Heading::id)
            .toList();
    charts.write();
    site.data("runs", headings);
    site.data("features", Features.in(files.folder(), leftOut));
    site.data(
        "index",
        new SiteIndex(
            job.outcome(),
            job.lanes(),
            job.absentLanes(),
            headings.size(),
            hasSummary.test(nights) ? SUMMARY : null,
            names,
            latest,
            leftOut.reasons(),
            Stream.of(Comparison.Remark.values())
                .collect(toMap(Object::toString, ComparisonReport::meaningOf)),
            ShownCompiler.SWIFT.rangePattern()));
    return headings.size();
  }

  /** Writes each run's own files, and hands it to the charts and to its lane. */
  private List<Heading> writeRuns(
      RunReader reader, Site site, SeriesCatalog catalog, Charts charts, Map<String, Lane> lanes)
      throws IOException {
    Baselines baselines = Baselines.read(pinned, console);
    Map<String, PresentNames> names = PresentNames.byLane(reader);
    List<String> ids = List.copyOf(reader.filesById().keySet());
    List<Heading> headings = new ArrayList<>();
    try (Console.Progress progress = console.items("Reading runs", ids.size())) {
      for (int i = 0; i < ids.size(); i++) {
        Optional<RunReader.StoredRun> stored = reader.take(ids.get(i));
        progress.advance(1);
        if (stored.isEmpty()) continue;
        Run run = stored.get().run();
        Heading heading = Heading.of(headings.size(), run, stored.get().file());
        headings.add(heading);
        PresentNames present = names.computeIfAbsent(run.lane(), unused -> new PresentNames());
        ShownRun shown = new ShownRun(heading, run, present.of(run, rules.renames()), catalog);
        charts.add(shown);
        site.data("runs/" + heading.number(), Snapshot.of(shown));
        if (heading.hasClaims()) site.data("claims/" + heading.number(), run.claims());
        lanes
            .computeIfAbsent(
                run.lane(), unused -> new Lane(site, new LaneJudge(files, rules, baselines)))
            .add(shown, stored.get().file(), ids.get(Math.max(0, i - History.MOST_RUNS)));
      }
    }
    return headings;
  }
}
