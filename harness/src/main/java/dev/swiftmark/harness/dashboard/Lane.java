package dev.swiftmark.harness.dashboard;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The runs of one platform. It writes the verdicts on each, and finds the one for the overview. */
final class Lane {
  /**
   * A lane as the overview shows it.
   *
   * @param run the latest night, or another run if the lane has no night
   * @param outcome null if that run is no night
   * @param base the night before, which it was judged against
   * @param interrupted a newer night that was never finished or judged
   * @param summaries the pairs that have a summary by group
   */
  record Latest(
      Heading run,
      @Nullable Outcome outcome,
      @Nullable Heading base,
      @Nullable Heading interrupted,
      List<Summaries.Listed> summaries) {}

  /**
   * The lane's latest night.
   *
   * @param joined whether it may have been joined from shards, together with other lanes
   * @param timeBefore when the lane's night before it began, or 0
   */
  record LatestNight(Heading heading, Night gate, boolean joined, long timeBefore) {}

  /** The other checks cover only a few series each. */
  private static final Map<Night.Against, String> SUMMARIZED =
      Map.of(
          Night.Against.PREVIOUS, "Against the previous run",
          Night.Against.PINNED, "Against the baseline",
          Night.Against.FIRST, "Against the first night");

  private final Site site;
  private final LaneJudge judge;
  private final Map<String, Heading> headings = new HashMap<>();
  private final Map<String, Path> files = new HashMap<>();
  private final Onsets onsets = new Onsets();
  private @Nullable ShownRun latest;
  private @Nullable Heading beforeLatest;
  private List<ToolchainCheck> latestToolchains = List.of();
  private @Nullable Night latestGate;
  private @Nullable Heading interrupted;
  private long timeBefore;

  Lane(Site site, LaneJudge judge) {
    this.site = site;
    this.judge = judge;
  }

  /**
   * Takes the runs oldest first.
   *
   * @param oldestKept as for {@link LaneJudge#follow}
   */
  void add(ShownRun shown, Path file, String oldestKept) throws IOException {
    Run run = shown.run();
    Night stored = run.gate();
    List<Night.Check> checks =
        stored != null ? stored.checks() : run.isNight() ? judge.checksOf(run) : List.of();
    judge.follow(run, oldestKept);
    List<ToolchainCheck> toolchains = judge.toolchainChecksOf(run);
    if (shown.heading().night()) onsets.follow(shown, checks, headings);
    write(shown, stored, checks, toolchains);
    headings.put(run.id(), shown.heading());
    files.put(run.id(), file);

    if (latest == null || replaces(shown.heading(), latest.heading())) {
      if (latest != null
          && latest.heading().night()
          && !beganTogether(shown.heading(), latest.heading()))
        timeBefore = latest.heading().time();
      beforeLatest = latest == null ? null : latest.heading();
      latest = shown;
      latestToolchains = toolchains;
      latestGate = stored;
      interrupted = null;
    } else if (!run.complete()
        && run.command() != Run.Origin.RUN
        && !beganTogether(shown.heading(), latest.heading())) {
      interrupted = shown.heading();
    }
  }

  private static boolean replaces(Heading newer, Heading older) {
    if (!newer.night()) return !older.night() && (newer.complete() || !older.complete());
    return newer.complete() || !older.complete() || !beganTogether(newer, older);
  }

  /** Shards that are joined again, with one that was late, give ids that sort in either order. */
  private static boolean beganTogether(Heading one, Heading other) {
    return one.time() == other.time();
  }

  /** Call it once, after the last run. It judges a latest night that was stored without a gate. */
  void finish() throws IOException {
    ShownRun shown = requireNonNull(latest);
    if (latestGate != null || !shown.heading().night()) return;
    Night gate = judge.gateOf(shown.run());
    write(shown, gate, gate.checks(), latestToolchains);
    latestGate = gate;
  }

  /** Call it after {@link #finish}. */
  Latest latest(Summaries summaries) throws IOException {
    ShownRun shown = requireNonNull(latest);
    Map<Night.Against, Heading> bases = new EnumMap<>(Night.Against.class);
    if (latestGate != null) {
      for (Night.Check check : latestGate.checks())
        if (headings.containsKey(check.base()))
          bases.put(check.against(), headings.get(check.base()));
    } else if (beforeLatest != null) {
      bases.put(Night.Against.PREVIOUS, beforeLatest);
    }
    Map<String, Run> summarized = new LinkedHashMap<>();
    for (Map.Entry<Night.Against, Heading> base : bases.entrySet()) {
      String title = SUMMARIZED.get(base.getKey());
      if (title != null)
        summarized.put(title, RunFiles.read(requireNonNull(files.get(base.getValue().id()))));
    }
    return new Latest(
        shown.heading(),
        latestGate == null ? null : latestGate.outcome(),
        latestGate == null ? null : bases.get(Night.Against.PREVIOUS),
        interrupted,
        summaries.write(shown, summarized));
  }

  /** Call it after {@link #finish}. */
  Optional<LatestNight> latestNight() {
    if (latest == null || latestGate == null) return Optional.empty();
    boolean joined = latest.run().command() == null;
    return Optional.of(new LatestNight(latest.heading(), latestGate, joined, timeBefore));
  }

  private void write(
      ShownRun shown,
      @Nullable Night gate,
      List<Night.Check> checks,
      List<ToolchainCheck> toolchains)
      throws IOException {
    List<Cause> causes = Causes.of(shown, new Findings(shown, onsets, headings).of(gate));
    site.data(
        "verdicts/" + shown.heading().number(),
        RunVerdicts.of(shown, gate, checks, toolchains, causes));
  }
}
