package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.measure.FeatureTrials;
import dev.swiftmark.harness.plan.Benchmark;
import dev.swiftmark.harness.plan.BuiltIn;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Header;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.report.FeatureReport;
import dev.swiftmark.harness.results.FeatureSupport;
import dev.swiftmark.harness.results.FeatureTable;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description = "Build and run a probe of each language feature, and show which work where.",
    sortOptions = false,
    footer = "%nWith no --target, it tries every target that needs no download.")
final class FeaturesCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FEATURE", description = "Such as weak or async (default: all).")
  private List<String> features = new ArrayList<>();

  @Mixin private PlaceOptions placeOptions;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), markdown or json.")
  private String format = "text";

  @Mixin private Workspace.Options workspaceOptions;

  @Override
  public Integer call() throws IOException {
    String chosen =
        UserError.pick("format", format, List.of("text", "markdown", "json"), name -> name);
    List<Benchmark> probes = probes();
    Workspace workspace = workspaceOptions.open();
    // The probes go wherever the tour does.
    Plan tour = placeOptions.matrix(Settings.in(Workspace.HERE)).plan(workspace);
    List<FeatureSupport> found = tryOut(probes, tour, workspace);
    Main.OUT.print(
        switch (chosen) {
          case "json" -> new FeatureTable("", found).toJson();
          case "markdown" -> FeatureReport.markdown(found);
          default -> FeatureReport.text(found);
        });
    boolean tried =
        found.stream().anyMatch(each -> each.outcome() != FeatureSupport.Outcome.NOT_TRIED);
    return tried ? ExitStatus.FINE : ExitStatus.BAD_INPUT;
  }

  /** Wherever the plan goes. */
  static List<FeatureSupport> tryOut(List<Benchmark> probes, Plan plan, Workspace workspace)
      throws IOException {
    return FeatureTrials.of(
        plan.with(cells(probes, plan)),
        workspace.supplies(),
        workspace.home(),
        workspace.console());
  }

  private List<Benchmark> probes() throws IOException {
    List<Benchmark> all = BuiltIn.featureProbes();
    if (features.isEmpty()) return all;
    return features.stream()
        .map(name -> UserError.pick("feature", name, all, Benchmark::name))
        .distinct()
        .toList();
  }

  private static List<Cell> cells(List<Benchmark> probes, Plan tour) throws IOException {
    Map<String, Cell> places = new LinkedHashMap<>();
    tour.cells().forEach(cell -> places.putIfAbsent(cell.setting(), cell));
    List<Cell> cells = new ArrayList<>();
    for (Benchmark probe : probes) {
      List<String> words =
          Header.of(probe.sources())
              .setting("flags")
              .map(line -> List.of(line.split(" ", -1)))
              .orElse(List.of());
      Flags flags = Flags.resolve(words, Workspace.HERE);
      places.values().forEach(place -> cells.add(place.with(probe).with(flags)));
    }
    return cells;
  }
}
