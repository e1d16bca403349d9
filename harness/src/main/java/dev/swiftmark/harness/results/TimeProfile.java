package dev.swiftmark.harness.results;

import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.series.Metric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The processor time of a program or of one operation, as samples found it.
 *
 * @param isAllOfItsTiming whether one thread did the work and never waited, so that a timing of the
 *     same subject measures the same thing
 */
public record TimeProfile(
    Map<Activity, Double> nanoseconds, Explanation.Samples samples, boolean isAllOfItsTiming) {
  /** What a thread was doing. The outermost frame is first. */
  public record Activity(List<Frame> frames, Work work) {}

  public static TimeProfile meanOf(List<TimeProfile> profiles) {
    Map<Activity, Double> mean = new LinkedHashMap<>();
    for (TimeProfile each : profiles)
      each.nanoseconds.forEach(
          (what, time) -> mean.merge(what, time / profiles.size(), Double::sum));
    return new TimeProfile(
        mean,
        profiles.stream().map(TimeProfile::samples).reduce(Explanation.Samples::plus).orElseThrow(),
        profiles.stream().allMatch(TimeProfile::isAllOfItsTiming));
  }

  public double total() {
    return nanoseconds.values().stream().mapToDouble(time -> time).sum();
  }

  /** It has the same shares. */
  public TimeProfile scaledTo(double total) {
    double factor = total / total();
    Map<Activity, Double> scaled = new LinkedHashMap<>(nanoseconds);
    scaled.replaceAll((what, time) -> time * factor);
    return new TimeProfile(scaled, samples, isAllOfItsTiming);
  }

  public <K> Map<K, Double> by(Function<Activity, K> key) {
    Map<K, Double> sums = new HashMap<>();
    nanoseconds.forEach((what, time) -> sums.merge(key.apply(what), time, Double::sum));
    return sums;
  }

  /** The explanation has nothing else in it. */
  public Explanation addTo(Explanation blank) {
    List<CallPath> found = new ArrayList<>();
    nanoseconds.forEach(
        (what, time) -> found.add(new CallPath(what.frames(), Figures.of(Metric.TIME, time))));
    CallPaths paths = new CallPaths(found);
    List<Breakdown.Row> kinds = new ArrayList<>();
    new TreeMap<>(by(Activity::work))
        .forEach((work, time) -> kinds.add(work.row(Figures.of(Metric.TIME, time))));
    return blank
        .with(paths)
        .with(paths.byLine(List.of(Metric.TIME)))
        .with(new Breakdown(Breakdown.Kind.WORK, kinds, null))
        .with(samples)
        .withTotal(Metric.TIME, total())
        .ledBy(List.of(Metric.TIME));
  }
}
