package dev.swiftmark.harness.plan;

import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.Tags;
import dev.swiftmark.harness.sources.swiftpm.Traits;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.run.Invocation;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.UserError;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the options ask for, checked and not yet resolved. A side of a comparison turns one request
 * into another, and the {@link Planner} turns a request into cells. An empty list leaves the choice
 * to the planner.
 *
 * @param own the requests of the benchmarks that have settings of their own
 */
public record Request(
    Programs programs,
    Places places,
    List<Optimization> levels,
    List<String> flags,
    Traits traits,
    Invocation invocation,
    Measures measures,
    OwnSettings own) {

  /**
   * What to measure.
   *
   * @param names as they were typed; none for the tour
   * @param filter matched against the names of programs and blocks
   * @param tags as they were typed, for the benchmarks of Swift's own suite
   */
  public record Programs(Project project, List<String> names, Pattern filter, Tags tags) {}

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
    return changing(
        each -> each.with(new Programs(project, names, programs.filter(), programs.tags())));
  }

  public Request withFilter(Pattern filter) {
    return changing(
        each ->
            each.with(new Programs(programs.project(), programs.names(), filter, programs.tags())));
  }

  public Request withToolchains(List<Selector> toolchains) {
    return placed(
        its ->
            new Places(
                its.known(), toolchains, its.sdks(), its.targets(), its.runners(), its.usual()));
  }

  /** Of the runners, the first that fits it is kept. */
  public Request withTarget(String name) {
    Target target = UserError.pick("target", name, places.known().all(), Target::id);
    return placed(
        its ->
            new Places(
                its.known(),
                its.toolchains(),
                its.sdks(),
                List.of(target),
                its.runners().stream()
                    .filter(id -> target.runner(id).isPresent())
                    .limit(1)
                    .toList(),
                its.usual()));
  }

  public Request withUsual(Placement.Usual usual) {
    return placed(
        its ->
            new Places(
                its.known(), its.toolchains(), its.sdks(), its.targets(), its.runners(), usual));
  }

  public Request withLevel(Optimization level) {
    return changing(each -> each.built(List.of(level), each.flags));
  }

  public Request withMoreFlags(List<String> more) {
    return changing(
        each ->
            each.built(each.levels, Stream.concat(each.flags.stream(), more.stream()).toList()));
  }

  public Request withTraits(Traits others) {
    return changing(
        each ->
            new Request(
                each.programs,
                each.places,
                each.levels,
                each.flags,
                others,
                each.invocation,
                each.measures,
                each.own));
  }

  public Request invoking(UnaryOperator<Invocation> change) {
    return changing(each -> each.with(change.apply(each.invocation), each.measures, each.own));
  }

  public Request withMetrics(List<Metric> metrics) {
    return changing(each -> each.measuring(metrics));
  }

  /** With these wherever the options and swiftmark.toml have left the choice open. */
  public Request whereUnnamed(
      List<Target> targets, List<Optimization> levels, List<Metric> metrics) {
    return placed(
            its ->
                its.targets().isEmpty()
                    ? new Places(
                        its.known(),
                        its.toolchains(),
                        its.sdks(),
                        targets,
                        its.runners(),
                        its.usual())
                    : its)
        .changing(each -> each.levels.isEmpty() ? each.built(levels, each.flags) : each)
        .changing(each -> each.measures.metrics().isEmpty() ? each.measuring(metrics) : each);
  }

  private Request measuring(List<Metric> metrics) {
    return with(invocation, new Measures(metrics, measures.timeout(), measures.forks()), own);
  }

  /** The tour, on this request's toolchains and targets. */
  public Request onlyPlaces() {
    return new Request(
            new Programs(programs.project(), List.of(), Pattern.compile(""), Tags.ANY),
            places,
            List.of(),
            List.of(),
            Traits.DEFAULT,
            Invocation.PLAIN,
            measures,
            OwnSettings.NONE)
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
    if (programs.filter().pattern().isEmpty())
      return new UserError(
          "Nothing is left to measure. Name other files, or choose other --tags or --skip-tags.");
    String typed = Filters.typed(programs.filter());
    return new UserError(
        "Nothing to measure matches --filter '"
            + typed
            + "'. It is matched against names such as FILE and FILE/BLOCK."
            + Filters.flawOf(typed)
                .map(
                    flaw ->
                        " It was taken as plain text, since it is no regular expression: "
                            + flaw
                            + ".")
                .orElse(""));
  }

  private static <T> boolean allows(List<T> chosen, Function<T, String> name, String stored) {
    return chosen.isEmpty() || chosen.stream().map(name).anyMatch(stored::equals);
  }

  public Request with(OwnSettings others) {
    return with(invocation, measures, others);
  }

  /** Every change goes through here, so that it reaches the benchmarks with their own settings. */
  private Request changing(UnaryOperator<Request> change) {
    return change.apply(this).with(own.then(change));
  }

  private Request placed(UnaryOperator<Places> change) {
    return changing(each -> each.with(change.apply(each.places)));
  }

  private Request built(List<Optimization> levels, List<String> flags) {
    return new Request(programs, places, levels, flags, traits, invocation, measures, own);
  }

  private Request with(Invocation invocation, Measures measures, OwnSettings own) {
    return new Request(programs, places, levels, flags, traits, invocation, measures, own);
  }

  private Request with(Programs others) {
    return new Request(others, places, levels, flags, traits, invocation, measures, own);
  }

  private Request with(Places others) {
    return new Request(programs, others, levels, flags, traits, invocation, measures, own);
  }
}
