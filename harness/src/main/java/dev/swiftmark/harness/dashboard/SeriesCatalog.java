package dev.swiftmark.harness.dashboard;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.Status;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every series of the site. The data refers to each by its number. */
final class SeriesCatalog {
  /** A large suite has tens of thousands of series, which share a few names of each kind. */
  record Index(
      List<IndexedBenchmark> benchmarks,
      List<Setting> settings,
      List<Measure> measures,
      List<IndexedSeries> series) {
    String groupOf(int number) {
      return benchmarks.get(series.get(number).benchmark()).group();
    }
  }

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record IndexedBenchmark(String name, String program, @Nullable String parameter, String group) {}

  record Setting(
      String lane,
      String toolchain,
      String target,
      String runner,
      String level,
      String optimization,
      List<String> flags,
      List<String> args) {}

  record Measure(Metric metric, Unit unit, String meaning) {}

  /**
   * A series by the numbers of its names.
   *
   * @param tried 0 if it was only ever unsupported, and otherwise 1
   */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record IndexedSeries(int benchmark, int setting, int measure, int tried) {}

  private final Numbering<LaneSeries> numbers = new Numbering<>();
  private final Map<Integer, Series> latest = new HashMap<>();
  private final BitSet tried = new BitSet();

  int numberOf(LaneSeries series) {
    return numbers.of(series);
  }

  /**
   * A key lacks a module's own level and the parts of its name, so the latest result gives them.
   */
  void note(int number, Result result) {
    latest.put(number, result.series());
    if (result.status() != Status.UNSUPPORTED) tried.set(number);
  }

  List<LaneSeries> all() {
    return numbers.all();
  }

  Index index() {
    List<LaneSeries> all = all();
    Map<String, Series> parted = new LinkedHashMap<>();
    for (int number = 0; number < all.size(); number++) {
      Series key = all.get(number).key();
      Series own = latest.get(number);
      if (own != null && own.benchmark().equals(key.benchmark())) parted.put(key.benchmark(), own);
      else parted.putIfAbsent(key.benchmark(), key);
    }
    Groups groups =
        new Groups(parted.values().stream().map(SeriesCatalog::family).collect(toSet()));
    Numbering<String> names = new Numbering<>();
    List<IndexedBenchmark> benchmarks = new ArrayList<>();
    for (Series each : parted.values()) {
      names.of(each.benchmark());
      benchmarks.add(
          new IndexedBenchmark(
              each.benchmark(), each.program(), each.parameter(), groups.of(family(each))));
    }

    Numbering<Setting> settings = new Numbering<>();
    Numbering<Measure> measures = new Numbering<>();
    List<IndexedSeries> series = new ArrayList<>();
    for (LaneSeries each : all) {
      Metric metric = each.key().metric();
      series.add(
          new IndexedSeries(
              names.of(each.key().benchmark()),
              settings.of(settingOf(each, latest.getOrDefault(series.size(), each.key()))),
              measures.of(new Measure(metric, each.unit(), metric.meaning())),
              tried.get(series.size()) ? 1 : 0));
    }
    return new Index(benchmarks, settings.all(), measures.all(), series);
  }

  private static String family(Series series) {
    return series.at(null).benchmark();
  }

  private static Setting settingOf(LaneSeries series, Series latest) {
    Configuration configuration = series.key().configuration();
    return new Setting(
        series.lane(),
        configuration.toolchain(),
        configuration.target(),
        configuration.runner(),
        configuration.level(),
        latest.configuration().optimization(),
        configuration.flags(),
        configuration.args());
  }
}
