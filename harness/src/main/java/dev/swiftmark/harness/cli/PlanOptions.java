package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.swiftpm.SwiftPackage;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how to measure. */
final class PlanOptions {
  static final String WHAT =
      "Swift files, folders, packages or built-in names (default: the package here, or else the"
          + " built-in tour).";
  private static final Duration LONGEST_TIMEOUT = Duration.ofHours(24);

  private static final int MOST_FORKS = 1000;

  @Mixin private BuildOptions buildOptions;

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "See `swiftmark list` (default: all that apply).")
  private List<String> metrics = new ArrayList<>();

  @Option(
      names = "--filter",
      paramLabel = "REGEX",
      description = "Only the programs and blocks whose names contain a match.")
  private @Nullable String filter;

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

  /** Checks every option, and installs nothing. */
  Matrix matrix(Settings settings, List<String> what, List<String> programArguments) {
    Matrix matrix = buildOptions.matrix(settings);
    matrix.what = settings.all("benchmarks", what, name -> name);
    if (matrix.what.isEmpty() && SwiftPackage.isIn(Workspace.HERE)) matrix.what = List.of(".");
    matrix.metrics = settings.names("metric", metrics, Metric::named);
    matrix.arguments = settings.all("args", programArguments, argument -> argument);
    settings
        .one("filter", filter, PlanOptions::parseFilter)
        .ifPresent(value -> matrix.filter = value);
    settings
        .one("timeout", timeout, PlanOptions::parseDuration)
        .ifPresent(value -> matrix.timeout = value);
    settings.one("forks", forks, PlanOptions::parseForks).ifPresent(value -> matrix.forks = value);
    return matrix;
  }

  Machine machine(Settings settings) throws IOException {
    return Machine.here(settings.one("machine", label, text -> text).orElse(null));
  }

  private static Pattern parseFilter(String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException invalid) {
      throw new UserError(
          "The filter '"
              + text
              + "' is not a regular expression: "
              + invalid.getDescription()
              + ".");
    }
  }

  static Duration parseDuration(String text) {
    Matcher time =
        Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?(ms|s|m|min|h|)")
            .matcher(text.strip().toLowerCase(Locale.ROOT));
    if (time.matches()) {
      int unit =
          switch (time.group(2)) {
            case "ms" -> 1;
            case "m", "min" -> 60_000;
            case "h" -> 3_600_000;
            default -> 1000;
          };
      Duration duration = Duration.ofMillis(Math.round(Double.parseDouble(time.group(1)) * unit));
      if (!duration.isZero() && duration.compareTo(LONGEST_TIMEOUT) <= 0) return duration;
    }
    throw new UserError(
        "'" + text + "' is not a time from 1ms to 24h. Write one such as 500ms, 30s or 2m.");
  }

  private static int parseForks(String text) {
    int count = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
    if (count >= Plan.FEWEST_FORKS && count <= MOST_FORKS) return count;
    throw new UserError(
        "'%s' is not a number of forks from %d to %d."
            .formatted(text, Plan.FEWEST_FORKS, MOST_FORKS));
  }
}
