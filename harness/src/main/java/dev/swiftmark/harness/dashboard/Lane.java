package dev.swiftmark.harness.dashboard;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import java.io.IOException;
import java.util.HashMap;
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
   */
  record Latest(
      Heading run,
      @Nullable Outcome outcome,
      @Nullable Heading base,
      @Nullable Heading interrupted) {}

  /**
   * The lane's latest night.
   *
   * @param joined whether it may have been joined from shards, together with other lanes
   * @param timeBefore when the lane's night before it began, or 0
   */
  record LatestNight(Heading heading, Night gate, boolean joined, long timeBefore) {}

  private final Site site;
  private final LaneJudge judge;
  private final Map<String, Heading> headings = new HashMap<>();
  private @Nullable ShownRun latest;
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
  void add(ShownRun shown, String oldestKept) throws IOException {
    Run run = shown.run();
    Night stored = run.gate();
    List<Night.Check> checks =
        stored != null ? stored.checks() : run.isNight() ? judge.checksOf(run) : List.of();
    judge.follow(run, oldestKept);
    List<ToolchainCheck> toolchains = judge.toolchainChecksOf(run);
    write(shown, RunVerdicts.of(shown, stored, checks, toolchains));
    headings.put(run.id(), shown.heading());

    if (latest == null || replaces(run, latest.run())) {
      if (latest != null && isNight(latest.run()) && !beganTogether(run, latest.run()))
        timeBefore = latest.heading().time();
      latest = shown;
      latestToolchains = toolchains;
      latestGate = stored;
      interrupted = null;
    } else if (!run.complete()
        && run.command() != Run.Origin.RUN
        && !beganTogether(run, latest.run())) {
      interrupted = shown.heading();
    }
  }

  /** One that lacks a shard is unfit as a base, but the gate has seen it and failed it. */
  private static boolean isNight(Run run) {
    return run.isNight() || run.gate() != null;
  }

  private static boolean replaces(Run newer, Run older) {
    if (!isNight(newer)) return !isNight(older) && (newer.complete() || !older.complete());
    return newer.complete() || !older.complete() || !beganTogether(newer, older);
  }

  /** Shards that are joined again, with one that was late, give ids that sort in either order. */
  private static boolean beganTogether(Run one, Run other) {
    return one.startedAt().equals(other.startedAt());
  }

  /** Call it once, after the last run. */
  Latest finish() throws IOException {
    ShownRun shown = requireNonNull(latest);
    if (latestGate == null && isNight(shown.run())) {
      Night gate = judge.gateOf(shown.run());
      write(shown, RunVerdicts.of(shown, gate, gate.checks(), latestToolchains));
      latestGate = gate;
    }
    site.data("claims/" + shown.heading().number(), shown.run().claims());
    Optional<Night> gate = Optional.ofNullable(latestGate);
    Optional<Heading> base =
        gate.stream()
            .flatMap(night -> night.checks().stream())
            .filter(check -> check.against() == Night.Against.PREVIOUS)
            .findFirst()
            .map(check -> headings.get(check.base()));
    return new Latest(
        shown.heading(), gate.map(Night::outcome).orElse(null), base.orElse(null), interrupted);
  }

  /** Call it after {@link #finish}. */
  Optional<LatestNight> latestNight() {
    if (latest == null || latestGate == null) return Optional.empty();
    boolean joined = latest.run().command() == null;
    return Optional.of(new LatestNight(latest.heading(), latestGate, joined, timeBefore));
  }

  private void write(ShownRun shown, RunVerdicts verdicts) throws IOException {
    site.data("verdicts/" + shown.heading().number(), verdicts);
  }
}
