package dev.swiftmark.harness.dashboard;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.binary.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run's results, ready to be shown or set against any other run's.
 *
 * @param sources pairs of a benchmark and its hash, since not every name is safe as a script's key
 */
record Snapshot(List<List<String>> sources, List<Row> rows) {
  /**
   * @param sections the bytes of each part of a program
   */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Row(
      int series,
      @Nullable Double score,
      @Nullable List<Double> reference,
      @Nullable Map<String, Number> sections) {}

  static Snapshot of(Run run, Thresholds thresholds, History history, Numbering<Track> series) {

    List<Row> rows = new ArrayList<>();
    for (Result result : run.results()) {

      Result.Reference reference = result.reference();
      rows.add(
          new Row(
              series.of(Track.of(run.lane(), result)),
              result.score(),
              reference == null ? null : List.of(reference.ratio(), reference.error()),
              result.metric() == Metric.SIZE ? sections(result) : null));
    }
    List<List<String>> sources =
        run.source().hashes().entrySet().stream()
            .map(each -> Arrays.asList(each.getKey(), each.getValue()))
            .toList();
    return new Snapshot(sources, rows);
  }

  /** The other details of a size, such as gzip, are no part of the whole. */
  private static Map<String, Number> sections(Result size) {
    Map<String, Number> sections = new LinkedHashMap<>();
    for (Size.Part part : Size.Part.values()) {
      String name = part.name().toLowerCase(Locale.ROOT);
      if (size.details().get(name) instanceof Number bytes) sections.put(name, bytes);
    }
    return sections;
  }
}
