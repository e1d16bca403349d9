package dev.swiftmark.harness.report;

import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.toolchains.base.Folding;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The built-in tour for a newcomer: few figures, what they mean, and what to try next. */
public final class Tour {
  private static final String HELLO = "launch/print";

  private final List<Result> results;

  private Tour(Run run) {
    results = run.results().stream().filter(Result::measured).toList();
  }

  /** Hello world shows how targets differ, so the other programs need only the first. */
  public static Run shown(Run run) {
    if (run.results().isEmpty()) return run;
    String first = run.results().get(0).target();
    return run.withResults(
        run.results().stream()
            .filter(
                each ->
                    each.failed()
                        || ((each.benchmark().equals(HELLO) || each.target().equals(first))
                            && isToThePoint(each)))
            .toList());
  }

  private static boolean isToThePoint(Result result) {
    return switch (result.metric()) {
      case LAUNCH -> result.benchmark().startsWith("launch/");
      case INSTRUCTIONS -> result.series().block() != null;
      case RELEASES -> false;
      default -> true;
    };
  }

  /** Each sentence comes from this run's figures, and is left out if one of them is missing. */
  public static String ending(Run run, Paint paint) {
    Tour tour = new Tour(run);
    List<String> findings =
        Stream.of(
                tour.launches(),
                tour.sizes(),
                tour.foundation(),
                tour.ownership(),
                tour.cycle(),
                tour.dispatch())
            .flatMap(Optional::stream)
            .toList();
    StringBuilder text = new StringBuilder();
    if (!findings.isEmpty())
      text.append('\n').append(paint.line(Style.BOLD, "What the tour showed"));
    findings.forEach(finding -> text.append(paint.line(Style.PLAIN, "  " + finding)));
    Table next =
        new Table(2)
            .add(
                "swiftmark run my.swift",
                "Measure any Swift program, or with no name the package that you are in")
            .add("swiftmark explain arc/cycle", "See which lines allocate, retain and leak")
            .add("swiftmark compare opt=Onone opt=O arc/borrowed", "See what a change does")
            .add(
                "swiftmark report",
                "Print all %d results of this run, on every target"
                    .formatted(run.results().size()));
    return Folding.fit(text + "\n" + paint.line(Style.BOLD, "What to try next") + next.indented());
  }

  private Stream<Result> all(String benchmark, Metric metric) {
    return results.stream()
        .filter(each -> each.benchmark().equals(benchmark) && each.metric() == metric);
  }

  /** The first is compared with the second in the same cell. */
  private Optional<String> pair(
      String one, String other, Metric metric, BiFunction<Result, Result, String> says) {
    return all(one, metric)
        .flatMap(
            first ->
                all(other, metric)
                    .filter(second -> second.configuration().equals(first.configuration()))
                    .map(second -> says.apply(first, second)))
        .findFirst();
  }

  /** The least and the most of one build's targets. */
  private static Optional<String> range(
      List<Result> some, BiFunction<Result, Result, String> says) {
    List<Result> sorted =
        some.stream()
            .filter(
                each ->
                    each.toolchain().equals(some.get(0).toolchain())
                        && each.optimization().equals(some.get(0).optimization()))
            .sorted(Comparator.comparingDouble(Result::value))
            .toList();
    return sorted.size() < 2
        ? Optional.empty()
        : Optional.of(says.apply(sorted.get(0), sorted.get(sorted.size() - 1)));
  }

  private Optional<String> launches() {
    return range(
        all(HELLO, Metric.LAUNCH).filter(Result::isTiming).toList(),
        (least, most) -> "Hello world starts in " + on(least) + ", and in " + on(most) + ".");
  }

  private Optional<String> sizes() {
    return range(
        all(HELLO, Metric.SIZE_DEPLOYED).toList(),
        (least, most) -> "With its libraries it takes " + on(least) + ", and " + on(most) + ".");
  }

  private Optional<String> foundation() {
    return pair(
        HELLO,
        "launch/foundation",
        Metric.SIZE_DEPLOYED,
        (plain, importing) ->
            "Importing Foundation takes what must be shipped from %s to %s."
                .formatted(figure(plain), on(importing)));
  }

  private Optional<String> ownership() {
    return pair(
        "arc/borrowed",
        "arc/consuming",
        Metric.RETAINS,
        (borrowed, consuming) ->
            "Storing 1000 objects costs %s retains if the parameter is borrowed, and %s if it is consuming."
                .formatted(figure(borrowed), figure(consuming)));
  }

  private Optional<String> cycle() {
    return all("arc/cycle", Metric.LEAKS)
        .findFirst()
        .map(
            leaks ->
                "1000 pairs of objects that hold each other leak " + figure(leaks) + " objects.");
  }

  private Optional<String> dispatch() {
    return pair(
        "dispatch/calls/direct",
        "dispatch/calls/vtable",
        Metric.TIME,
        (direct, vtable) ->
            "A direct call takes %s, and one through a class's vtable %s."
                .formatted(figure(direct), figure(vtable)));
  }

  private static String on(Result result) {
    return figure(result) + " on " + result.configuration().place();
  }

  private static String figure(Result result) {
    Unit unit = result.unit().whole();
    Double error = result.error();
    if (error == null) return Scale.brief(unit, result.value());
    Digits digits = Digits.ofSampled(unit, result.value(), result.value());
    return digits.number(result.value()) + " ± " + digits.error(error) + digits.suffix();
  }
}
