package dev.swiftmark.harness.dashboard;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.dashboard.Lane.LatestNight;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * The last nightly job, whose outcome is the site's. A lane that it did not have, such as one that
 * was given up long ago, has no part in that.
 *
 * @param lanes those that it has a night of
 * @param absentLanes those that it required and did not get
 */
public record LastJob(Outcome outcome, List<String> lanes, List<String> absentLanes) {
  private static final Duration LONGEST = Duration.ofDays(1);

  /**
   * The job that has just ended.
   *
   * @param nights each with its {@link Run#gate}
   */
  public static LastJob of(List<Run> nights, List<String> absentLanes) {
    return new LastJob(
        Gate.ofLanes(nights.stream().map(run -> requireNonNull(run.gate())).toList(), absentLanes),
        nights.stream().map(Run::lane).toList(),
        absentLanes);
  }

  /**
   * The job of the newest night. Run files do not name their job, so times tell it, and doubt
   * counts against a pass.
   */
  static LastJob among(List<LatestNight> lanes) {
    LatestNight newest =
        lanes.stream().max(Comparator.comparing(night -> night.heading().id())).orElse(null);
    if (newest == null) return of(List.of(), List.of());
    long end = newest.heading().time();
    long jobBefore = Math.max(newest.timeBefore(), end - LONGEST.toMillis());
    List<LatestNight> own =
        lanes.stream()
            .filter(
                night ->
                    night.heading().equals(newest.heading())
                        || (night.joined()
                            && newest.joined()
                            && night.heading().time() > jobBefore))
            .toList();
    // A lane that came late, and was joined afterwards, is still absent in the others' files.
    List<String> arrived =
        own.stream()
            .map(LatestNight::heading)
            .filter(night -> end - night.time() < night.time() - jobBefore)
            .filter(night -> Objects.equals(night.commit(), newest.heading().commit()))
            .map(Heading::lane)
            .toList();
    List<String> absent =
        newest.gate().absentLanes().stream().filter(lane -> !arrived.contains(lane)).toList();
    List<LatestNight> present =
        own.stream().filter(night -> !absent.contains(night.heading().lane())).toList();
    return new LastJob(
        Gate.ofLanes(present.stream().map(LatestNight::gate).toList(), absent),
        present.stream().map(night -> night.heading().lane()).toList(),
        absent);
  }
}
