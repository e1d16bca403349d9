package dev.swiftmark.harness.measure;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.LineTracing;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads what a traced run reports: counts by line, and unreached objects by type and line. */
final class Attribution {
  private static final String NO_LINE =
      "(no line of yours: the runtime, or another thread's start)";

  private record Birth(long place, String type) {}

  private final Sources sources;
  private final Map<Long, long[]> counts = new HashMap<>();
  private final Map<Birth, Long> unreached = new HashMap<>();
  private final double operations;

  /** A block reports before and after its operations, and the difference is theirs. */
  Attribution(Sources sources, Execution traced) {
    this.sources = sources;
    operations = (double) Math.max(1, Counts.of(traced).operations());
    int left = traced.all("sites").size();
    for (Report report : traced.reports()) {
      if (report.kind().equals("sites")) left--;
      long sign = left == 0 ? 1 : -1;
      if (report.kind().equals("unreached"))
        unreached.merge(
            new Birth(report.number(0), report.text()), sign * report.number(1), Long::sum);
      if (!report.kind().equals("site")) continue;
      long[] sums = counts.computeIfAbsent(report.number(0), unused -> new long[3]);
      for (int i = 0; i < sums.length; i++) sums[i] += sign * report.number(1 + i);
    }
  }

  /** What the lines leave of the totals gets a row of its own, so that the parts always add up. */
  Breakdown lines(Counts totals) {
    long[] rest =
        Stream.of(Metric.ALLOCATIONS, Metric.RETAINS, Metric.RELEASES)
            .mapToLong(metric -> Math.round(totals.of(metric) * operations))
            .toArray();
    List<Row> lines = new ArrayList<>();
    new TreeMap<>(counts)
        .tailMap(1L)
        .forEach(
            (place, sums) -> {
              lines.add(line(place, sums));
              for (int i = 0; i < rest.length; i++) rest[i] -= sums[i];
            });
    return withoutZeroes(Kind.LINES, lines, line(0, rest)).dearestFirst(List.of());
  }

  /** The counter reports allocations, retains and releases, in that order. */
  private Row line(long place, long[] sums) {
    return Kind.LINES.row(
        List.of(location(place), source(place)),
        (double) sums[1] / operations,
        (double) sums[2] / operations,
        (double) sums[0] / operations);
  }

  List<String> types() {
    return unreached.keySet().stream().map(Birth::type).distinct().toList();
  }

  /** {@code names} are the readable ones for {@link #types}. */
  Breakdown leaks(Counts totals, List<String> names) {
    List<String> types = types();
    List<Row> leaks = new ArrayList<>();
    unreached.forEach(
        (birth, count) -> {
          String type =
              names.get(types.indexOf(birth.type())).replaceFirst("^type metadata for ", "");
          leaks.add(
              Kind.LEAKS.row(
                  List.of(
                      type.isEmpty() ? "(closure context, box or task)" : type,
                      location(birth.place()),
                      source(birth.place())),
                  (double) count / operations));
        });
    leaks.sort(
        Comparator.comparingDouble((Row leak) -> leak.figure(Metric.LEAKS))
            .reversed()
            .thenComparing(leak -> leak.label(Label.LOCATION))
            .thenComparing(leak -> leak.label(Label.TYPE)));
    long rest =
        Math.round(totals.of(Metric.LEAKS) * operations)
            - unreached.values().stream().mapToLong(Long::longValue).sum();
    return withoutZeroes(
        Kind.LEAKS,
        leaks,
        Kind.LEAKS.row(List.of("(unknown)", NO_LINE, ""), (double) rest / operations));
  }

  private static Breakdown withoutZeroes(Kind kind, List<Row> rows, Row remainder) {
    return new Breakdown(kind, rows, remainder).withoutZeroes();
  }

  private String location(long code) {
    return LineTracing.Place.decode(code)
        .map(place -> file(place) + ":" + place.line())
        .orElse(NO_LINE);
  }

  private String source(long code) {
    return LineTracing.Place.decode(code)
        .flatMap(place -> requireNonNull(sources.files().get(file(place))).line(place.line()))
        .orElse("")
        .strip();
  }

  private String file(LineTracing.Place place) {
    return sources.named(".swift").get(place.file());
  }
}
