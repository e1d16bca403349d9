package dev.swiftmark.harness.plan;

import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.UserError;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the options ask for, checked and not yet resolved. A side of a comparison turns one request
 * into another, and the {@link Planner} turns a request into cells. An empty list leaves the choice
 * to the planner.
 */
public record Request(
    Programs programs,
    Places places,
    List<Optimization> levels,
    List<String> flags,
    List<String> arguments,
    Measures measures) {

  /**
   * What to measure.
   *
   * @param names as they were typed; none for the tour
   * @param filter matched against the names of programs and blocks
   */
  public record Programs(Project project, List<String> names, Pattern filter) {}

  /**
   * Where to build and run it.
   *
   * @param known every target, with the user's boards
   * @param sdks as they were typed
   * @param usual the targets for when none is named
   */
  public record Places(
      Targets known,
      List<Selector> toolchains,
      List<String> sdks,
      List<Target> targets,
      List<String> runners,
      Placement.Usual usual) {}

  /**
   * What to measure of it, and how.
   *
   * @param forks 0 to choose by the program's speed
   */
  public record Measures(List<Metric> metrics, Duration timeout, int forks) {}

  public Request withPrograms(Project project, List<String> names) {
    return with(new Programs(project, names, programs.filter()));
  }

  public Request withFilter(Pattern filter) {
    return with(new Programs(programs.project(), programs.names(), filter));
  }

  public Request withToolchains(List<Selector> toolchains) {
    return with(
        new Places(
            places.known(),
            toolchains,
            places.sdks(),
            places.targets(),
            places.runners(),
            places.usual()));
  }

  /** Of the runners, the first that fits it is kept. */
  public Request withTarget(String name) {
    Target target = UserError.pick("target", name, places.known().all(), Target::id);
    List<String> runners =
        places.runners().stream().filter(id -> target.runner(id).isPresent()).limit(1).toList();
    return with(
        new Places(
            places.known(),
            places.toolchains(),
            places.sdks(),
            List.of(target),
            runners,
            places.usual()));
  }

  public Request withUsual(Placement.Usual usual) {
    return with(
        new Places(
            places.known(),
            places.toolchains(),
            places.sdks(),
            places.targets(),
            places.runners(),
            usual));
  }

  public Request withLevel(Optimization level) {
    return new Request(programs, places, List.of(level), flags, arguments, measures);
  }

  public Request withMoreFlags(List<String> more) {
    return new Request(
        programs,
        places,
        levels,
        Stream.concat(flags.stream(), more.stream()).toList(),
        arguments,
        measures);
  }

  public Request withMetrics(List<Metric> metrics) {
    return new Request(
        programs,
        places,
        levels,
        flags,
        arguments,
        new Measures(metrics, measures.timeout(), measures.forks()));
  }

  /** The tour, on this request's toolchains and targets. */
  public Request onlyPlaces() {
    return new Request(
            new Programs(programs.project(), List.of(), Pattern.compile("")),
            places,
            List.of(),
            List.of(),
            List.of(),
            measures)
        .withUsual(Placement.Usual.AT_HAND);
  }

  /** The metrics that were named, or else the default ones. */
  public List<Metric> metrics() {
    if (!measures.metrics().isEmpty()) return measures.metrics();
    return programs.names().isEmpty() ? BuiltIn.TOUR_METRICS : Metric.usual();
  }

  /** Whether a stored result is among what was asked for. */
  public boolean selects(Series series) {
    Configuration stored = series.configuration();
    return programs.filter().matcher(series.benchmark()).find()
        && allows(measures.metrics(), Metric::id, series.metric().id())
        && allows(places.targets(), Target::id, stored.target())
        && allows(places.toolchains(), Selector::name, stored.toolchain())
        && allows(levels, Optimization::name, stored.level())
        && allows(places.runners(), id -> id, stored.runner());
  }

  public UserError nothingMatches() {
    return new UserError(
        "Nothing to measure matches --filter '"
            + programs.filter()
            + "'. It is matched against names such as FILE and FILE/BLOCK.");
  }

  private static <T> boolean allows(List<T> chosen, Function<T, String> name, String stored) {
    return chosen.isEmpty() || chosen.stream().map(name).anyMatch(stored::equals);
  }

  private Request with(Programs others) {
    return new Request(others, places, levels, flags, arguments, measures);
  }

  private Request with(Places others) {
    return new Request(programs, others, levels, flags, arguments, measures);
  }
}
