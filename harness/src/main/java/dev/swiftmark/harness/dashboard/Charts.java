package dev.swiftmark.harness.dashboard;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Gathers the history of every series, and writes a file for each benchmark and metric. */
final class Charts {
  private final Site site;
  private final Numbering<Track> series;
  private final Thresholds thresholds;
  private final Spool spool;
  private final Map<Integer, Trail> trails = new HashMap<>();

  private final Map<List<Object>, List<Integer>> blocks = new HashMap<>();

  Charts(Site site, Numbering<Track> series, Thresholds thresholds) throws IOException {
    this.site = site;
    this.series = series;
    this.thresholds = thresholds;
    spool = new Spool(site.scratch());
  }

  void add(Heading heading, Run run) throws IOException {
    Map<List<Object>, List<Integer>> blocksNow = new HashMap<>();
    for (Result result : run.results()) {
      int number = series.of(Track.of(run.lane(), result));
      add(number, heading, run, result);
      Optional.of(result.series().program())
          .filter(program -> !program.equals(result.benchmark()))
          .ifPresent(
              program ->
                  blocksNow
                      .computeIfAbsent(
                          programKey(run, program, result), unused -> new ArrayList<>())
                      .add(number));
    }
    // A program that fails names no blocks, and its failure is a gap in each that it last had.
    for (Result result : run.results().stream().filter(Result::failed).toList()) {
      List<Object> key = programKey(run, result.benchmark(), result);
      if (blocksNow.containsKey(key)) continue;
      for (int block : blocks.getOrDefault(key, List.of())) add(block, heading, run, result);
    }
    blocks.putAll(blocksNow);
  }

  private void add(int number, Heading heading, Run run, Result result) throws IOException {
    spool.add(
        number, trails.computeIfAbsent(number, unused -> new Trail()).next(heading, run, result));
  }

  private static List<Object> programKey(Run run, String program, Result result) {
    return List.of(run.lane(), result.series().of(program, null).key());
  }

  /** By series, when those of the run that are still failing began to. */
  Map<Integer, Long> failingSince(Run run) {
    Map<Integer, Long> times = new TreeMap<>();
    for (Result result : run.results()) {
      int number = series.of(Track.of(run.lane(), result));
      Long since = requireNonNull(trails.get(number)).failingSince();
      if (since != null) times.put(number, since);
    }
    return times;
  }

  /** A file is named by the number of its first series, since users' names make no file names. */
  void write() throws IOException {
    List<Track> all = series.all();
    Map<List<String>, List<Integer>> charts = new LinkedHashMap<>();
    for (Track each : all) {
      charts
          .computeIfAbsent(List.of(each.benchmark(), each.metric()), unused -> new ArrayList<>())
          .add(series.of(each));
    }
    for (List<Integer> numbers : charts.values()) {
      List<Line> lines = new ArrayList<>();
      for (int number : numbers)
        lines.add(Line.of(number, all.get(number), spool.take(number), thresholds));
      site.data("charts/" + numbers.get(0), lines);
    }
  }
}
