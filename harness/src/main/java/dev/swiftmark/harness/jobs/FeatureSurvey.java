package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.measure.FeatureTrials;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Setting;
import dev.swiftmark.harness.results.FeatureSupport;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Header;
import dev.swiftmark.targets.build.Flags;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tries the probes of language features. */
public final class FeatureSurvey {
  private FeatureSurvey() {}

  /** Wherever the tour goes with these settings. */
  public static List<FeatureSupport> of(
      List<Benchmark> probes, Workspace workspace, Settings settings) throws IOException {
    return of(probes, workspace, workspace.plan(settings.request().onlyPlaces()));
  }

  /** Wherever the plan goes. */
  static List<FeatureSupport> of(List<Benchmark> probes, Workspace workspace, Plan plan)
      throws IOException {
    return FeatureTrials.of(plan.with(cells(probes, plan)), workspace.equipment());
  }

  private static List<Cell> cells(List<Benchmark> probes, Plan tour) throws IOException {
    Map<Setting.Id, Cell> places = new LinkedHashMap<>();
    tour.cells().forEach(cell -> places.putIfAbsent(cell.setting().id(), cell));
    List<Cell> cells = new ArrayList<>();
    for (Benchmark probe : probes) {
      List<String> words =
          Header.of(probe.sources())
              .setting("flags")
              .map(line -> List.of(line.split(" ", -1)))
              .orElse(List.of());
      Flags flags = Flags.resolve(words, Settings.HERE);
      places.values().forEach(place -> cells.add(place.building(probe, place.level(), flags)));
    }
    return cells;
  }
}
