package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how to measure. */
final class PlanOptions {
  static final String WHAT =
      "Swift files, folders, packages or built-in names (default: the package here, or else the"
          + " built-in tour).";
  @Mixin private BuildOptions buildOptions;
  @Mixin private ProgramOptions programOptions;

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "See `swiftmark list` (default: all that apply).")
  private List<String> metrics = new ArrayList<>();

  @Option(
      names = "--filter",
      paramLabel = "REGEX",
      description = "Only the programs and blocks whose names contain a match, or this very text.")
  private @Nullable String filter;

  @Option(
      names = "--tags",
      paramLabel = "LIST",
      description = "Of Swift's own suite, only the benchmarks with all of these tags.")
  private List<String> tags = new ArrayList<>();

  @Option(
      names = "--skip-tags",
      paramLabel = "LIST",
      description = "Leave out those with any of these, or none (default: skip,unstable).")
  private List<String> skippedTags = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "The limit for one execution (default: 30s).")
  private @Nullable String timeout;

  @Option(
      names = "--forks",
      paramLabel = "N",
      description = "Forks for each timing (default: 8, or 5 for a slow program).")
  private @Nullable String forks;

  @Option(
      names = "--machine",
      paramLabel = "LABEL",
      description = "Tells this machine from others with the same CPU and OS.")
  private @Nullable String label;

  Settings addTo(Settings settings) throws IOException {
    return programOptions
        .addTo(buildOptions.addTo(settings))
        .typed("metric", metrics)
        .typed("filter", filter)
        .typed("tags", tags)
        .typed("skip-tags", skippedTags)
        .typed("timeout", timeout)
        .typed("forks", forks)
        .typed("machine", label);
  }

  /** With swiftmark.toml, and what a command has besides options. */
  Settings settings(List<String> what, List<String> programArguments) throws IOException {
    return addTo(Settings.here()).typed("benchmarks", what).typed("args", programArguments);
  }
}
