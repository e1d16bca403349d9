package dev.swiftmark.harness.dashboard;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs of one platform. Its last night is its latest complete run against the last like it. */
final class Lane {
  /**
   * @param run is only an interrupted one if the lane has no other
   * @param interrupted a run that is newer still
   */
  record Latest(Heading run, @Nullable Heading base, @Nullable Heading interrupted) {}

  /** With the time at which each failing series began to fail. */
  private record Night(List<Row> comparisons, Map<Integer, Long> failingSince) {}

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  private record Row(
      int series,
      Verdict verdict,
      boolean gates,
      String unit,
      @Nullable Double base,
      @Nullable Double candidate,
      @Nullable Double ratio,
      List<Double> interval,
      boolean sourceChanged,
      @Nullable String reason) {
    static Row of(int series, Comparison each) {
      return new Row(
          series,
          each.verdict(),
          each.gates(),
          each.unit().toString(),
          each.base(),
          each.candidate(),
          each.ratio(),
          each.interval(),
          each.sourceChanged(),
          each.reason());
    }
  }

  private record Stored(Heading heading, Path file) {}

  private final List<Stored> runs = new ArrayList<>();

  void add(Heading heading, Path file, Run run) {
    runs.add(new Stored(heading, file));
  }

  Latest write(
      Site site, RunFiles files, Thresholds thresholds, Numbering<Track> series, Charts charts)
      throws IOException {
    List<Stored> complete = runs.stream().filter(run -> run.heading().complete()).toList();
    Stored newest = runs.get(runs.size() - 1);
    Stored latest = complete.isEmpty() ? newest : complete.get(complete.size() - 1);
    Stored base =
        complete.stream()
            .limit(Math.max(0, complete.size() - 1))
            .reduce((earlier, later) -> later)
            .orElse(null);

    Run run = RunFiles.read(latest.file());
    List<Row> rows =
        base == null
            ? List.of()
            : judge(RunFiles.read(base.file()), run, files, thresholds, series);
    site.data("nights/" + latest.heading().number(), new Night(rows, charts.failingSince(run)));
    site.data("claims/" + latest.heading().number(), run.claims());
    return new Latest(
        latest.heading(),
        base == null ? null : base.heading(),
        newest.heading().complete() ? null : newest.heading());
  }

  private static List<Row> judge(
      Run base, Run run, RunFiles files, Thresholds thresholds, Numbering<Track> series)
      throws IOException {
    Map<Series, Integer> numbers = new HashMap<>();
    Stream.concat(base.results().stream(), run.results().stream())
        .forEach(each -> numbers.put(each.series(), series.of(Track.of(run.lane(), each))));
    // What cannot be read has been named already.
    History history = History.upTo(base, run, List.of(files), Console.silent());
    Judge judge =
        new Judge(
            base,
            run,
            Pairing.ofStored(base, run, Set.of(), Renames.NONE),
            thresholds,
            new Judge.Apart(history));
    return judge.comparisons().stream()
        .map(each -> Row.of(requireNonNull(numbers.get(each.series())), each))
        .toList();
  }
}
