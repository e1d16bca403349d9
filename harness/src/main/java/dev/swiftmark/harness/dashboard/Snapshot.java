package dev.swiftmark.harness.dashboard;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.swiftmark.harness.compare.Growth;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.binary.Size;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run's results. Many share a reason, so the rows refer to those by number. */
record Snapshot(List<ResultRow> rows, List<Absence> absences, List<Curve> curves) {
  /**
   * One result, which has a score or an absence.
   *
   * @param sections the bytes of each part of a program
   * @param inDoubt how much more than the score may have leaked
   */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record ResultRow(
      int series,
      @Nullable Double score,
      @Nullable Integer absence,
      @Nullable Map<String, Number> sections,
      @Nullable Double inDoubt) {}

  /** Why a result has no score. */
  record Absence(Status status, @Nullable String reason) {}

  /** The exponents of a {@link Growth}, under the number of its last series. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Curve(int series, String overall, String lastStep) {}

  static Snapshot of(ShownRun shown) {
    List<ResultRow> rows = new ArrayList<>();
    Numbering<Absence> absences = new Numbering<>();
    for (Result result : shown.run().results()) {
      int series = shown.numberOf(result);
      Integer absence =
          result.measured() ? null : absences.of(new Absence(result.status(), result.reason()));
      rows.add(
          new ResultRow(
              series,
              result.score(),
              absence,
              result.metric() == Metric.SIZE ? sections(result) : null,
              result.inDoubt() > 0 ? result.inDoubt() : null));
    }
    List<Curve> curves = new ArrayList<>();
    for (Growth each : Growth.among(shown.run().results()))
      curves.add(
          new Curve(
              shown.numberOf(each.points().lastEntry().getValue()),
              each.overall(),
              each.lastStep()));
    return new Snapshot(rows, absences.all(), curves);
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
