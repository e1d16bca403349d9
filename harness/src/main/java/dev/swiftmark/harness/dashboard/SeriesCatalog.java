package dev.swiftmark.harness.dashboard;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every series of the site. The data refers to each by its number. */
final class SeriesCatalog {
  /** A series as the index lists it. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record IndexedSeries(
      String lane,
      String benchmark,
      Metric metric,
      String toolchain,
      String target,
      String runner,
      String level,
      String optimization,
      List<String> flags,
      List<String> args,
      Unit unit) {}

  private final Numbering<LaneSeries> numbers = new Numbering<>();
  private final Map<Integer, String> optimizations = new HashMap<>();

  int numberOf(LaneSeries series) {
    return numbers.of(series);
  }

  /** A module's own level is no part of a key, so a series is labelled with its latest. */
  void label(int number, String optimization) {
    optimizations.put(number, optimization);
  }

  List<LaneSeries> all() {
    return numbers.all();
  }

  List<IndexedSeries> indexed() {
    return all().stream().map(this::indexed).toList();
  }

  private IndexedSeries indexed(LaneSeries series) {
    Configuration configuration = series.key().configuration();
    return new IndexedSeries(
        series.lane(),
        series.key().benchmark(),
        series.key().metric(),
        configuration.toolchain(),
        configuration.target(),
        configuration.runner(),
        configuration.level(),
        optimizations.getOrDefault(numberOf(series), configuration.level()),
        configuration.flags(),
        configuration.args(),
        series.unit());
  }
}
