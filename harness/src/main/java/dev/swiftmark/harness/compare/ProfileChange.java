package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.TimeProfile;
import dev.swiftmark.harness.results.TimeProfile.Activity;
import dev.swiftmark.harness.series.Metric;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.openjdk.jmh.util.ListStatistics;

/**
 * The difference between two sampled profiles, of which only what exceeds the noise is kept. Each
 * side is a list of rounds that were sampled apart.
 */
public final class ProfileChange {
  static final String NOISE = "(all that changed by less than its noise)";

  /** Another layout of the same code moves this much of the total between its lines. */
  private static final double LEAST_SHARE = 0.02;

  private final List<TimeProfile> base;
  private final List<TimeProfile> candidate;

  /** The candidate's figures may be too high or too low by these factors, all together. */
  private final double lowFactor;

  private final double highFactor;

  /**
   * A machine's speed changes from moment to moment, and a profile's shares far less. So where it
   * can, the comparison's own timing gives the totals.
   */
  private ProfileChange(List<TimeProfile> before, List<TimeProfile> after, Interval timed) {
    boolean isScaled =
        Stream.concat(before.stream(), after.stream()).allMatch(TimeProfile::isAllOfItsTiming);
    base = isScaled ? scaled(before, timed.base()) : before;
    candidate = isScaled ? scaled(after, timed.base() * timed.ratio()) : after;
    lowFactor = isScaled ? timed.low() / timed.ratio() : 1;
    highFactor = isScaled ? timed.high() / timed.ratio() : 1;
  }

  private static List<TimeProfile> scaled(List<TimeProfile> rounds, double total) {
    return rounds.stream().map(round -> round.scaledTo(total)).toList();
  }

  /** {@code blank} is an empty explanation that gives the change the candidate's names. */
  public static Change between(
      List<TimeProfile> base, List<TimeProfile> candidate, Interval timed, Explanation blank) {
    return new ProfileChange(base, candidate, timed).beyondNoise(blank);
  }

  private Change beyondNoise(Explanation blank) {
    TimeProfile before = TimeProfile.meanOf(base);
    TimeProfile after = TimeProfile.meanOf(candidate);
    Change whole = Change.between(before.addTo(blank), after.addTo(blank));
    Figures total = Figures.of(Metric.TIME, after.total() - before.total());
    Set<String> kinds = changed(each -> each.work().row(Figures.NONE).label(Label.NAME));
    Set<String> lines = changed(each -> lineOf(each.frames()));
    Set<String> functions = changed(each -> functionOf(each.frames()));
    Explanation difference =
        blank
            .with(only(kinds, Label.NAME, Kind.WORK, whole, total))
            .with(only(lines, Label.SOURCE, Kind.LINES, whole, total))
            .with(only(lines, functions, merged(whole.difference().paths(), lines, functions)))
            .with(before.samples().plus(after.samples()))
            .ledBy(List.of(Metric.TIME));
    return new Change(difference, merged(whole.candidate(), lines, functions));
  }

  private static String lineOf(List<Frame> frames) {
    return new CallPath(frames, Figures.NONE).innermostLine().map(Frame::source).orElse("");
  }

  private static String functionOf(List<Frame> frames) {
    return frames.isEmpty() ? "" : frames.get(frames.size() - 1).function();
  }

  /** One row takes what the others leave of the total. */
  private static Breakdown only(
      Set<String> changed, Label key, Kind kind, Change whole, Figures total) {
    List<Row> rows =
        whole.difference().breakdown(kind).map(Breakdown::rows).orElse(List.of()).stream()
            .filter(row -> changed.contains(row.label(key)))
            .toList();
    Figures rest = total.plus(new Breakdown(kind, rows, null).total().negated());
    Map<Label, String> labels =
        kind == Kind.WORK ? Map.of(key, NOISE) : Map.of(Label.LOCATION, NOISE, key, "");
    return new Breakdown(kind, rows, new Row(labels, rest));
  }

  /** Below a changed line, the functions that did not change beyond their noise share one frame. */
  private static CallPaths merged(CallPaths all, Set<String> lines, Set<String> functions) {
    List<CallPath> paths = new ArrayList<>();
    for (CallPath path : all.paths()) {
      List<Frame> frames = new ArrayList<>(path.frames());
      if (lines.contains(lineOf(frames)) && !functions.contains(functionOf(frames))) {
        while (!frames.isEmpty() && !frames.get(frames.size() - 1).hasLine())
          frames.remove(frames.size() - 1);
        frames.add(Frame.of(NOISE));
      }
      paths.add(new CallPath(frames, path.figures()));
    }
    return new CallPaths(paths);
  }

  /** A function can also change by a little below each of many lines. Then all of those stay. */
  private static CallPaths only(Set<String> lines, Set<String> functions, CallPaths all) {
    Predicate<CallPath> isBelowAChangedLine = path -> lines.contains(lineOf(path.frames()));
    Set<String> spread = new HashSet<>(functions);
    all.paths().stream()
        .filter(isBelowAChangedLine)
        .forEach(path -> spread.remove(functionOf(path.frames())));
    return new CallPaths(
        all.paths().stream()
            .filter(isBelowAChangedLine.or(path -> spread.contains(functionOf(path.frames()))))
            .toList());
  }

  /** The rows that are large enough to be shown share one error rate. */
  private Set<String> changed(Function<Activity, String> key) {
    Side before = Side.of(base, key);
    Side after = Side.of(candidate, key);
    double least = LEAST_SHARE * Math.min(before.total(), after.total());
    Set<String> rows = new HashSet<>();
    for (Side side : List.of(before, after))
      side.rounds().forEach(round -> rows.addAll(round.keySet()));
    rows.removeIf(row -> Math.max(before.mean(row), after.mean(row)) < least);
    if (rows.isEmpty()) return rows;
    double t =
        Estimates.t(base.size() + candidate.size() - 2, StoppingRule.ERROR_RATE / rows.size());
    rows.removeIf(
        row -> {
          double margin =
              Math.max(least, t * Math.sqrt(before.variance(row) + after.variance(row)));
          return after.mean(row) * lowFactor - before.mean(row) <= margin
              && before.mean(row) - after.mean(row) * highFactor <= margin;
        });
    return rows;
  }

  /** One side's rounds, each by row. */
  private record Side(List<Map<String, Double>> rounds, double total, long samples) {
    static Side of(List<TimeProfile> rounds, Function<Activity, String> key) {
      return new Side(
          rounds.stream().map(round -> round.by(key)).toList(),
          rounds.stream().mapToDouble(TimeProfile::total).average().orElseThrow(),
          rounds.stream().mapToLong(round -> round.samples().effective()).sum());
    }

    private ListStatistics statistics(String row) {
      return new ListStatistics(
          rounds.stream().mapToDouble(round -> round.getOrDefault(row, 0.0)).toArray());
    }

    double mean(String row) {
      return statistics(row).getMean();
    }

    /** The variance of the mean. Rounds can agree by luck, so the number of samples bounds it. */
    double variance(String row) {
      double perSample = total / (double) Math.max(1, samples);
      return Math.max(
          statistics(row).getVariance() / rounds.size(), (mean(row) + perSample) * perSample);
    }
  }
}
