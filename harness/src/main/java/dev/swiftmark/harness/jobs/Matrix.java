package dev.swiftmark.harness.jobs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.plan.Benchmark;
import dev.swiftmark.harness.plan.Benchmarks;
import dev.swiftmark.harness.plan.BuiltIn;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.swiftpm.SwiftPackage;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.settings.Values;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What to measure, as the options say it. A side of a comparison changes a part, and then it is
 * planned.
 */
final class Matrix {
  final Targets known;
  List<String> what = List.of();

  /** Where the names in {@link #what} and the paths in {@link #flags} start. */
  Path folder = Settings.HERE;

  List<Selector> selectors = List.of();
  List<Target> targets = List.of();
  Placement.@Nullable Usual usual;
  List<String> runners = List.of();
  List<Optimization> levels = List.of();
  List<Metric> metrics = List.of();
  List<String> flags = List.of();
  List<String> arguments = List.of();
  Pattern filter = Pattern.compile("");
  Duration timeout = Duration.ofSeconds(30);
  int forks;

  Matrix(Targets known) {
    this.known = known;
  }

  /** Only which toolchains build for which targets. */
  static Matrix ofPlaces(Settings settings) {
    Matrix matrix = new Matrix(settings.targets());
    matrix.selectors = settings.names("toolchain", name -> Selector.parse(name, Settings.HERE));
    matrix.targets =
        settings.names("target", matrix.known::named).stream()
            .flatMap(List::stream)
            .distinct()
            .toList();
    matrix.runners = settings.names("runner", matrix.known::runnerNamed);
    return matrix;
  }

  /** Also how programs are built. */
  static Matrix ofBuilds(Settings settings) {
    Matrix matrix = ofPlaces(settings);
    matrix.levels = settings.names("opt", Optimization::named);
    matrix.flags = settings.all("flags", flag -> flag);
    return matrix;
  }

  /** Checks every option, and installs nothing. Each call makes a new one. */
  static Matrix of(Settings settings) {
    Matrix matrix = ofBuilds(settings);
    matrix.what = settings.all("benchmarks", name -> name);
    if (matrix.what.isEmpty() && SwiftPackage.isIn(Settings.HERE)) matrix.what = List.of(".");
    matrix.metrics = settings.names("metric", Metric::named);
    matrix.arguments = settings.all("args", argument -> argument);
    matrix.filter = settings.one("filter", Values::filter).orElse(matrix.filter);
    matrix.timeout = settings.one("timeout", Values::duration).orElse(matrix.timeout);
    matrix.forks = settings.one("forks", Values::forks).orElse(matrix.forks);
    return matrix;
  }

  /** Whatever can be refused is, before any toolchain is installed. */
  Plan plan(Workspace workspace) throws IOException {
    boolean tour = what.isEmpty();
    Placement placement = new Placement(known, targets, runners);
    Flags resolved = Flags.resolve(flags, folder);
    List<SwiftPackage> packages = new ArrayList<>();
    List<String> plain = new ArrayList<>();
    for (String name : what)
      SwiftPackage.at(folder, name).ifPresentOrElse(packages::add, () -> plain.add(name));
    List<Benchmark> benchmarks = wanted(tour ? Benchmarks.tour() : Benchmarks.find(plain, folder));
    if (benchmarks.isEmpty() && packages.isEmpty()) throw nothingMatches();

    workspace.cacheUse().begin();
    Map<Toolchain, List<Placement.Place>> places = new LinkedHashMap<>();
    for (Selector selector :
        selectors.isEmpty() ? List.of(workspace.defaultSelector()) : selectors) {
      Toolchain toolchain = workspace.toolchains().resolveForRun(selector, Targets.sdksOf(targets));
      places.put(
          toolchain,
          placement.on(
              toolchain,
              workspace.offline(),
              usual != null ? usual : tour ? Placement.Usual.AT_HAND : Placement.Usual.OWN));
    }
    List<Cell> cells = new ArrayList<>();
    for (Benchmark found : benchmarks) {
      Benchmark benchmark = found.withCompilersFrom(workspace.toolchains());
      places.forEach(
          (toolchain, all) -> cells.addAll(cellsOf(benchmark, toolchain, all, resolved)));
    }
    for (SwiftPackage each : packages) cells.addAll(cellsOf(each, places, resolved, workspace));
    if (cells.isEmpty()) throw nothingMatches();
    requireDistinctNames(cells, packages);
    List<Metric> usual = tour ? BuiltIn.TOUR_METRICS : Metric.usual();
    return new Plan(
        cells, metrics.isEmpty() ? usual : metrics, !metrics.isEmpty(), filter, timeout, forks);
  }

  /** A program that may have blocks stays: their names are known only once it runs. */
  private List<Benchmark> wanted(List<Benchmark> all) {
    return all.stream()
        .filter(each -> each.program().mayHaveBlocks() || filter.matcher(each.name()).find())
        .toList();
  }

  private List<Cell> cellsOf(
      Benchmark benchmark, Toolchain toolchain, List<Placement.Place> places, Flags resolved) {
    List<Placement.Place> fitting =
        places.stream().map(each -> each.running(benchmark)).distinct().toList();
    List<Cell> cells = new ArrayList<>();
    for (Optimization level : levels.isEmpty() ? List.of(Optimization.O) : levels) {
      for (Placement.Place place : fitting)
        cells.add(
            new Cell(
                benchmark, toolchain, place.target(), place.runner(), level, resolved, arguments));
    }
    return cells;
  }

  /** A manifest can say different things to each toolchain, and for each system. */
  private List<Cell> cellsOf(
      SwiftPackage source,
      Map<Toolchain, List<Placement.Place>> places,
      Flags resolved,
      Workspace workspace)
      throws IOException {
    List<Cell> cells = new ArrayList<>();
    for (Map.Entry<Toolchain, List<Placement.Place>> all : places.entrySet()) {
      Toolchain toolchain = all.getKey();
      Map<String, List<Placement.Place>> byTriple =
          all.getValue().stream()
              .collect(
                  groupingBy(
                      place -> place.target().packageTriple(), LinkedHashMap::new, toList()));
      for (Map.Entry<String, List<Placement.Place>> alike : byTriple.entrySet()) {
        for (Benchmark benchmark :
            wanted(
                source.benchmarks(
                    toolchain,
                    alike.getKey(),
                    filter.asPredicate(),
                    workspace.versions(),
                    workspace.home(),
                    workspace.console())))
          cells.addAll(
              cellsOf(
                  benchmark.withCompilersFrom(workspace.toolchains()),
                  toolchain,
                  alike.getValue(),
                  resolved));
      }
    }
    return cells;
  }

  private static void requireDistinctNames(List<Cell> cells, List<SwiftPackage> packages) {
    Set<List<Object>> seen = new HashSet<>();
    for (Cell cell : packages.isEmpty() ? List.<Cell>of() : cells) {
      if (!seen.add(List.of(cell.benchmark().name(), cell.setting(), cell.optimization())))
        throw new UserError(
            "Two programs are named '"
                + cell.benchmark().name()
                + "'. Measure them in separate runs.");
    }
  }

  /** Whether a stored result is among what was asked for. */
  boolean selects(Result result) {
    return filter.matcher(result.benchmark()).find()
        && allows(metrics, Metric::id, result.metric())
        && allows(targets, Target::id, result.target())
        && allows(selectors, Selector::name, result.toolchain())
        && allows(levels, Optimization::name, result.optimization())
        && allows(runners, id -> id, result.runner());
  }

  private static <T> boolean allows(List<T> chosen, Function<T, String> name, String stored) {
    return chosen.isEmpty() || chosen.stream().map(name).anyMatch(stored::equals);
  }

  UserError nothingMatches() {
    return new UserError(
        "Nothing to measure matches --filter '"
            + filter
            + "'. It is matched against names such as FILE and FILE/BLOCK.");
  }
}
