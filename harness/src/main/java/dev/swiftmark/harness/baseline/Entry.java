package dev.swiftmark.harness.baseline;

import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One line of a baseline.
 *
 * @param block null for the program as a whole. It ends with the block's parameter, if that has one
 * @param method the name of the way in which it was taken
 */
record Entry(
    Setup setup,
    String program,
    @Nullable String block,
    Metric metric,
    String method,
    Recorded figure) {
  /** No two entries of a baseline share one. */
  record Key(Setup setup, String benchmark, Metric metric) {
    static Key of(Setup setup, InSeries result) {
      return new Key(setup, result.benchmark(), result.metric());
    }
  }

  static final Comparator<Entry> ORDER =
      Comparator.comparing(Entry::setup, Setup.ORDER)
          .thenComparing(Entry::isOfABlock)
          .thenComparing(Entry::method)
          .thenComparing(Entry::benchmark)
          .thenComparing(entry -> entry.metric.id());

  static Entry of(Setup setup, Result result) {
    String program = result.series().program();
    return new Entry(
        setup,
        program,
        blockOf(result.benchmark(), program),
        result.metric(),
        result.methodName(),
        Recorded.of(result));
  }

  private static @Nullable String blockOf(String benchmark, String program) {
    return benchmark.equals(program) ? null : benchmark.substring(program.length() + 1);
  }

  String benchmark() {
    return Series.benchmark(program, block);
  }

  boolean isOfABlock() {
    return block != null;
  }

  Key key() {
    return new Key(setup, benchmark(), metric);
  }

  /** A block that has moved is taken to belong to the program before its own name. */
  Entry renamed(Renames renames) {
    String name = renames.apply(benchmark());
    String owner = block == null ? name : renames.apply(program);
    if (block != null && !name.startsWith(owner + "/"))
      owner = name.contains("/") ? name.substring(0, name.lastIndexOf('/')) : name;
    return new Entry(setup, owner, blockOf(name, owner), metric, method, figure);
  }

  /** Only a board's launch is exact, and that is a count of instructions. */
  Result as(Configuration configuration) {
    Unit unit = metric == Metric.LAUNCH ? Unit.COUNT : metric.usualUnit();
    return figure.as(
        new Series(program, block, configuration, metric),
        block == null ? unit : unit.perOperation(),
        method);
  }
}
