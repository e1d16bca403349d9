package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.jobs.FeatureSurvey;
import dev.swiftmark.harness.report.FeatureReport;
import dev.swiftmark.harness.results.FeatureSupport;
import dev.swiftmark.harness.results.FeatureTable;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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

  @Mixin private CommonOptions common;

  @Override
  public Integer call() throws IOException {
    String chosen =
        UserError.pick("format", format, List.of("text", "markdown", "json"), name -> name);
    List<Benchmark> probes = probes();
    List<FeatureSupport> found =
        FeatureSurvey.of(probes, common.open(), placeOptions.addTo(Settings.here()));
    Main.OUT.print(
        switch (chosen) {
          case "json" -> new FeatureTable("", found).toJson();
          case "markdown" -> FeatureReport.markdown(found);
          default -> FeatureReport.text(found);
        });
    boolean tried =
        found.stream().anyMatch(each -> each.outcome() != FeatureSupport.Reach.NOT_TRIED);
    return tried ? ExitStatus.FINE : ExitStatus.BAD_INPUT;
  }

  private List<Benchmark> probes() throws IOException {
    List<Benchmark> all = BuiltIn.featureProbes();
    if (features.isEmpty()) return all;
    return features.stream()
        .map(name -> UserError.pick("feature", name, all, Benchmark::name))
        .distinct()
        .toList();
  }
}
