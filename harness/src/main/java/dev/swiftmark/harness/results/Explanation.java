package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.targets.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a program or a block, taken apart.
 *
 * @param block null for the program as a whole
 * @param asked the metrics that the user named, in that order; empty for all
 * @param totals as a run gives them
 * @param breakdowns at most one of each kind
 * @param samples null unless it is a profile of time
 * @param gaps why a breakdown is absent
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Explanation(
    String program,
    @Nullable String block,
    Configuration configuration,
    List<Metric> asked,
    Map<Metric, Double> totals,
    List<Breakdown> breakdowns,
    CallPaths paths,
    @Nullable Samples samples,
    List<Gap> gaps) {
  public record Gap(Status status, String reason) {}

  /**
   * What a profile of time rests on.
   *
   * @param effective how many samples of equal weight would be as precise
   */
  public record Samples(long count, long effective, long launches) {
    public Samples plus(Samples more) {
      return new Samples(count + more.count, effective + more.effective, launches + more.launches);
    }
  }

  public Explanation {
    asked = List.copyOf(asked);
    totals = Collections.unmodifiableMap(new TreeMap<>(totals));
    breakdowns = breakdowns.stream().sorted(Comparator.comparing(Breakdown::kind)).toList();
    gaps = gaps.stream().distinct().toList();
  }

  /** One that explains nothing yet. */
  public static Explanation of(
      String program, @Nullable String block, Configuration configuration) {
    return new Explanation(
        program,
        block,
        configuration,
        List.of(),
        Map.of(),
        List.of(),
        CallPaths.NONE,
        null,
        List.of());
  }

  /** The series of the same subject in a run. */
  public Series series(Metric metric) {
    return new Series(program, block, configuration, metric);
  }

  public String benchmark() {
    return Series.benchmark(program, block);
  }

  public Optional<Breakdown> breakdown(Kind kind) {
    return breakdowns.stream().filter(each -> each.kind() == kind).findFirst();
  }

  /** For the size, a path is a module and then one of its symbols. */
  public CallPaths pathsOf(Metric metric) {
    if (metric != Metric.SIZE) return paths;
    List<CallPath> bytes = new ArrayList<>();
    for (Row symbol : breakdown(Kind.SYMBOLS).map(Breakdown::rows).orElse(List.of())) {
      String module = symbol.labels().getOrDefault(Label.MODULE, "");
      if (module.isEmpty()) continue;
      Frame name = Frame.of(symbol.label(Label.NAME));
      bytes.add(new CallPath(List.of(Frame.of(module), name), symbol.figures()));
      bytes.add(new CallPath(List.of(Frame.of(module)), symbol.figures().negated()));
    }
    // A module is left with its symbols that are too small to be listed.
    for (Row module : breakdown(Kind.MODULES).map(Breakdown::allRows).orElse(List.of()))
      bytes.add(new CallPath(List.of(Frame.of(module.label(Label.NAME))), module.figures()));
    return new CallPaths(bytes);
  }

  public boolean showsAnything() {
    return !breakdowns.isEmpty() || !paths.paths().isEmpty() || !gaps.isEmpty();
  }

  /** The metric of which it is a profile, with every function and not only the user's. */
  public Optional<Metric> profiled() {
    return breakdown(Breakdown.Kind.WORK)
        .flatMap(work -> work.total().metrics().stream().findFirst());
  }

  /** The cost of each function if this is a profile, and otherwise none. */
  public List<CallPaths.FunctionCost> functions() {
    return profiled().map(paths::byFunction).orElse(List.of());
  }

  public Explanation withTotal(Metric metric, double total) {
    Map<Metric, Double> all = new TreeMap<>(totals);
    all.put(metric, total);
    return new Explanation(
        program, block, configuration, asked, all, breakdowns, paths, samples, gaps);
  }

  /** The breakdown takes the place of any other of its kind. */
  public Explanation with(Breakdown breakdown) {
    Stream<Breakdown> others = breakdowns.stream().filter(each -> each.kind() != breakdown.kind());
    List<Breakdown> all = Stream.concat(others, Stream.of(breakdown)).toList();
    return new Explanation(program, block, configuration, asked, totals, all, paths, samples, gaps);
  }

  /** They join the paths that it has for other metrics. */
  public Explanation with(CallPaths more) {
    return new Explanation(
        program, block, configuration, asked, totals, breakdowns, paths.plus(more), samples, gaps);
  }

  /** Its lines have a figure for each total, even one of 0, from which another side may rise. */
  public Explanation withLinesOfItsPaths() {
    return with(
        paths.byLine(Kind.LINES.usualMetrics().stream().filter(totals::containsKey).toList()));
  }

  /** Puts what is dearest in those metrics first, in every breakdown and among the paths. */
  public Explanation ledBy(List<Metric> metrics) {
    return new Explanation(
        program,
        block,
        configuration,
        metrics,
        totals,
        breakdowns.stream().map(each -> each.dearestFirst(metrics)).toList(),
        paths.dearestFirst(metrics),
        samples,
        gaps);
  }

  public Explanation with(Gap gap) {
    List<Gap> all = Stream.concat(gaps.stream(), Stream.of(gap)).toList();
    return new Explanation(
        program, block, configuration, asked, totals, breakdowns, paths, samples, all);
  }

  public Explanation with(Samples taken) {
    return new Explanation(
        program, block, configuration, asked, totals, breakdowns, paths, taken, gaps);
  }
}
