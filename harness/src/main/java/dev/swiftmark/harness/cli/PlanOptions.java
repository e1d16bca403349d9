package dev.swiftmark.harness.cli;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.plan.Benchmark;
import dev.swiftmark.harness.plan.Benchmarks;
import dev.swiftmark.harness.plan.BuiltIn;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say what to measure. */
final class PlanOptions {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration LONGEST_TIMEOUT = Duration.ofHours(24);

  private static final int MOST_FORKS = 1000;

  @Parameters(
      paramLabel = "WHAT",
      description = "Swift files, folders or built-in names (default: the built-in tour).")
  private List<String> what = new ArrayList<>();

  @Option(
      names = "--toolchain",
      paramLabel = "SELECTOR",
      description = "debian:sid, debian:trixie, system or a path.")
  private List<String> toolchains = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "ID",
      description = "See `swiftmark list` (default: this machine's own).")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--runner",
      paramLabel = "ID",
      description = "Where programs run (default: each target's quickest).")
  private List<String> runners = new ArrayList<>();

  @Option(names = "--opt", paramLabel = "LEVEL", description = "O (the default), Osize or Onone.")
  private List<String> optimizations = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "See `swiftmark list` (default: all that apply).")
  private List<String> metrics = new ArrayList<>();

  @Option(names = "-Xswiftc", paramLabel = "FLAG", description = "Pass a flag to the compiler.")
  private List<String> flags = new ArrayList<>();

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

  /** Checks every option before any toolchain is installed. */
  Plan plan(Settings settings, List<String> programArguments, Workspace workspace)
      throws IOException {
    List<Selector> selectors =
        settings.names("toolchain", toolchains, name -> Selector.parse(name, Workspace.HERE));
    Targets known = settings.targets();
    List<Target> chosenTargets =
        settings.names("target", targets, known::named).stream()
            .flatMap(List::stream)
            .distinct()
            .toList();
    Placement placement =
        new Placement(known, chosenTargets, settings.names("runner", runners, known::runnerNamed));
    List<Optimization> levels = settings.names("opt", optimizations, Optimization::named);
    List<Metric> chosenMetrics = settings.names("metric", metrics, Metric::named);
    Pattern names =
        settings.one("filter", filter, PlanOptions::parseFilter).orElse(Pattern.compile(""));
    Duration limit =
        settings.one("timeout", timeout, PlanOptions::parseDuration).orElse(DEFAULT_TIMEOUT);
    int forkCount = settings.one("forks", forks, PlanOptions::parseForks).orElse(0);
    Flags chosenFlags = Flags.resolve(settings.all("flags", flags, flag -> flag), Workspace.HERE);
    List<String> arguments = settings.all("args", programArguments, argument -> argument);
    List<String> named = settings.all("benchmarks", what, name -> name);
    List<Benchmark> benchmarks = benchmarks(named, names);
    List<Metric> usualMetrics = named.isEmpty() ? BuiltIn.TOUR_METRICS : List.of(Metric.values());

    List<Toolchain> resolved = new ArrayList<>();
    for (Selector selector :
        selectors.isEmpty() ? List.of(workspace.defaultSelector()) : selectors) {
      resolved.add(workspace.toolchains().resolve(selector));
    }
    Map<String, List<Placement.Place>> places = new HashMap<>();
    for (Toolchain toolchain : resolved)
      places.put(
          toolchain.name(), placement.on(toolchain, workspace.kits().offline(), named.isEmpty()));
    List<Cell> cells = new ArrayList<>();
    for (Benchmark benchmark : benchmarks) {
      for (Toolchain toolchain : resolved) {
        for (Optimization level : or(levels, List.of(Optimization.O))) {
          for (Placement.Place place : requireNonNull(places.get(toolchain.name()))) {
            cells.add(
                new Cell(
                    benchmark,
                    toolchain,
                    place.target(),
                    place.runner(),
                    level,
                    chosenFlags,
                    arguments));
          }
        }
      }
    }
    return new Plan(
        cells, or(chosenMetrics, usualMetrics), !chosenMetrics.isEmpty(), names, limit, forkCount);
  }

  /** A program that may have blocks stays: their names are known only once it runs. */
  private static List<Benchmark> benchmarks(List<String> named, Pattern filter) throws IOException {
    List<Benchmark> all =
        named.isEmpty() ? Benchmarks.tour() : Benchmarks.find(named, Workspace.HERE);
    List<Benchmark> kept =
        all.stream()
            .filter(each -> each.sources().importsSwiftmark() || filter.matcher(each.name()).find())
            .toList();
    if (kept.isEmpty()) throw nothingMatches(filter);
    return kept;
  }

  static UserError nothingMatches(Pattern filter) {
    return new UserError(
        "Nothing to measure matches --filter '"
            + filter
            + "'. It is matched against names such as FILE and FILE/BLOCK.");
  }

  private static <T> List<T> or(List<T> chosen, List<T> otherwise) {
    return chosen.isEmpty() ? otherwise : chosen;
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
