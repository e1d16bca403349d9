package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the history of every series, and writes a file for each benchmark and metric. */
final class Charts {
  private record Chart(String benchmark, Metric metric) {}

  private final Site site;
  private final SeriesCatalog catalog;
  private final Thresholds thresholds;
  private final Spool spool;
  private final Map<Integer, PointRecorder> recorders = new HashMap<>();

  /** The series of the blocks that each program last had. */
  private final Map<LaneSeries, List<Integer>> blocks = new HashMap<>();

  Charts(Site site, SeriesCatalog catalog, Thresholds thresholds) throws IOException {
    this.site = site;
    this.catalog = catalog;
    this.thresholds = thresholds;
    spool = new Spool(site.scratch());
  }

  void add(ShownRun shown) throws IOException {
    Map<LaneSeries, List<Integer>> blocksNow = new HashMap<>();
    for (Result result : shown.run().results()) {
      int number = shown.numberOf(result);
      add(number, shown, result);
      if (result.series().block() != null)
        blocksNow.computeIfAbsent(shown.programOf(result), unused -> new ArrayList<>()).add(number);
    }
    // A program that fails names no blocks, and its failure is a gap in each that it last had.
    for (Result result : shown.run().results()) {
      if (!result.failed() || blocksNow.containsKey(shown.programOf(result))) continue;
      for (int block : blocks.getOrDefault(shown.programOf(result), List.of()))
        add(block, shown, result);
    }
    blocks.putAll(blocksNow);
  }

  private void add(int number, ShownRun shown, Result result) throws IOException {
    PointRecorder recorder = recorders.computeIfAbsent(number, unused -> new PointRecorder());
    spool.add(number, recorder.next(shown.heading(), shown.run(), result));
  }

  /** A file is named by the number of its first series, since users' names make no file names. */
  void write() throws IOException {
    List<LaneSeries> all = catalog.all();
    Map<Chart, List<Integer>> charts = new LinkedHashMap<>();
    for (LaneSeries each : all) {
      charts
          .computeIfAbsent(
              new Chart(each.key().benchmark(), each.key().metric()), unused -> new ArrayList<>())
          .add(catalog.numberOf(each));
    }
    for (List<Integer> numbers : charts.values()) {
      List<ChartLine> lines = new ArrayList<>();
      for (int number : numbers) {
        // A stored verdict can name a series that only a run outside the folder had.
        if (recorders.containsKey(number))
          lines.add(ChartLine.of(number, all.get(number).key(), spool.take(number), thresholds));
      }
      site.data("charts/" + numbers.get(0), lines);
    }
  }
}
