package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A run of the site, with the number that each of its series has there. */
final class ShownRun {
  private final Heading heading;
  private final Run run;
  private final UnaryOperator<String> presentName;
  private final SeriesCatalog catalog;
  private final Map<Series, Integer> numbers = new HashMap<>();

  ShownRun(Heading heading, Run run, UnaryOperator<String> presentName, SeriesCatalog catalog) {
    this.heading = heading;
    this.run = run;
    this.presentName = presentName;
    this.catalog = catalog;
    for (Result result : run.results()) catalog.note(numberOf(result), result);
  }

  Heading heading() {
    return heading;
  }

  Run run() {
    return run;
  }

  int numberOf(Result result) {
    return numberOf(result.series(), result.unit());
  }

  int numberOf(Comparison verdict) {
    return numberOf(verdict.series(), verdict.unit());
  }

  /** The unit counts only for a series that the run lacks, since a verdict can have another. */
  private int numberOf(Series series, Unit unit) {
    return numbers.computeIfAbsent(
        series.key(), key -> catalog.numberOf(named(key.benchmark(), key, unit)));
  }

  /** It is equal for a program and each of its blocks, in one configuration and metric. */
  LaneSeries programOf(Result result) {
    return named(result.series().program(), result.series(), result.metric().usualUnit());
  }

  private LaneSeries named(String benchmark, Series series, Unit unit) {
    return new LaneSeries(run.lane(), series.of(presentName.apply(benchmark), null).key(), unit);
  }
}
