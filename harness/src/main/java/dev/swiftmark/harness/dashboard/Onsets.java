package dev.swiftmark.harness.dashboard;

import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a lane's nights, and knows on which each series began to fail or last regressed. */
final class Onsets {
  /** The step from one night to the next in which a series rose. */
  record Rise(Span span, boolean sourceChanged) {}

  private record Failure(Span span, LaneSeries program) {}

  private final Map<Integer, Failure> failures = new HashMap<>();
  private final Map<Integer, Rise> rises = new HashMap<>();
  private @Nullable Heading lastNight;

  /**
   * Takes the nights oldest first.
   *
   * @param runs gives the heading of an earlier run by its id
   */
  void follow(ShownRun night, List<Night.Check> checks, Map<String, Heading> runs) {
    followFailures(night);
    for (Night.Check check : checks) {
      if (check.against().isBaseline()) continue;
      Span span = new Span(runs.get(check.base()), night.heading());
      for (Comparison each : check.comparisons()) {
        if (each.verdict() == Verdict.IMPROVED) rises.remove(night.numberOf(each));
        else if (each.verdict() == Verdict.REGRESSED)
          rises.put(night.numberOf(each), new Rise(span, each.sourceChanged()));
      }
    }
    lastNight = night.heading();
  }

  /** A failed program is one result, which a mended one lacks: its blocks stand in its place. */
  private void followFailures(ShownRun night) {
    Map<Integer, Failure> now = new HashMap<>();
    for (Result result : night.run().results()) {
      if (!result.failed()) continue;
      Failure begun = new Failure(new Span(lastNight, night.heading()), night.programOf(result));
      now.put(night.numberOf(result), failures.getOrDefault(night.numberOf(result), begun));
    }
    if (!failures.isEmpty()) {
      Set<LaneSeries> tried = night.run().results().stream().map(night::programOf).collect(toSet());
      failures.values().removeIf(failure -> tried.contains(failure.program()));
    }
    failures.putAll(now);
  }

  /** What fails only in a run by hand began with that run. */
  Span ofFailure(int series, Heading run) {
    Failure known = failures.get(series);
    return known == null ? new Span(lastNight, run) : known.span();
  }

  /** Empty for a slow climb, which no single night showed. */
  Optional<Rise> ofRise(int series, String after) {
    return Optional.ofNullable(rises.get(series))
        .filter(rise -> rise.span().to().id().compareTo(after) > 0);
  }
}
