package dev.swiftmark.harness.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Benchmarks;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.Tags;
import dev.swiftmark.harness.sources.swiftpm.DependencyVersions;
import dev.swiftmark.harness.sources.swiftpm.Notices;
import dev.swiftmark.harness.sources.swiftpm.PackageResolver;
import dev.swiftmark.harness.sources.swiftpm.SwiftPackage;
import dev.swiftmark.harness.sources.swiftpm.Traits;
import dev.swiftmark.harness.sources.swiftsuite.SwiftSuite;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.hosted.Hosting;
import dev.swiftmark.targets.macos.MacOs;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.Toolchains;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.swiftorg.SdkBundle;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns requests into plans. It finds programs, installs toolchains and has packages planned, and
 * does each of those once, however many requests of one command need it.
 */
public final class Planner {
  private record Search(Project project, List<String> names) {}

  private record Install(Selector selector, Set<SdkKind> sdks) {}

  private record PackageBuild(
      SwiftPackage source, String toolchain, String triple, Traits traits, int revisions) {}

  private final Toolchains toolchains;
  private final Prerequisites offline;
  private final Home home;
  private final Console console;
  private final Notices notices;
  private final IORunnable beforeWork;
  private final Once<Search, List<Benchmark>> found = new Once<>();
  private final Once<Install, Toolchain> installed = new Once<>();
  private final Once<PackageBuild, List<Benchmark>> planned = new Once<>();
  private final DependencyVersions versions = new DependencyVersions();
  private final Set<String> said = new HashSet<>();
  private @Nullable Selector usualToolchain;

  /**
   * One planner serves a whole command.
   *
   * @param offline the prerequisites that need no download
   * @param beforeWork is run once a request has been found sound, so that a mistake leaves no trace
   */
  public Planner(
      Toolchains toolchains,
      Prerequisites offline,
      Home home,
      Console console,
      IORunnable beforeWork) {
    this.beforeWork = beforeWork;
    this.toolchains = toolchains;
    this.offline = offline;
    this.home = home;
    this.console = console;
    notices = new Notices(console);
  }

  /** The toolchain for when none is named. The choice is printed. */
  public Selector usualToolchain() throws IOException {
    if (usualToolchain != null) return usualToolchain;
    Toolchains.Choice choice = Toolchains.defaultFor(Path.of(""));
    console.say("Using the toolchain " + choice.selector().name() + " (" + choice.reason() + ").");
    usualToolchain = choice.selector();
    return choice.selector();
  }

  /** Plans the sides of a comparison so that their packages share the versions of dependencies. */
  public <T> T together(IOSupplier<T> sides) throws IOException {
    return versions.agreedIn(sides);
  }

  /** Whatever can be refused is, before any toolchain is installed. */
  public Plan plan(Request request) throws IOException {
    Plan usual = planAlike(request);
    Map<String, List<Cell>> byName = byName(usual.cells());
    Map<String, List<Cell>> replaced = new HashMap<>();
    for (OwnSettings.Group group : request.own().among(byName.keySet(), this::sayOnce)) {
      Request own = group.request();
      Map<String, List<Cell>> its =
          byName(planAlike(own).cells().stream().map(cell -> cell.within(own.measures())).toList());
      group.names().forEach(name -> replaced.put(name, its.getOrDefault(name, List.of())));
    }
    if (replaced.isEmpty()) return usual;
    byName.putAll(replaced);
    return usual.with(byName.values().stream().flatMap(List::stream).toList());
  }

  private void sayOnce(String note) {
    if (said.add(note)) console.say(note);
  }

  private static Map<String, List<Cell>> byName(List<Cell> cells) {
    return cells.stream()
        .collect(groupingBy(cell -> cell.benchmark().name(), LinkedHashMap::new, toList()));
  }

  /** Plans every program as if none had settings of its own. */
  private Plan planAlike(Request request) throws IOException {
    Request.Programs programs = request.programs();
    // No name in the tour has a sign of a regular expression, so there a broken one is a slip.
    if (programs.names().isEmpty() && Filters.flawOf(programs.filter().pattern()).isPresent())
      throw request.nothingMatches();
    Request.Places asked = request.places();
    List<SdkBundle> sdks = offline.sdks().local().open(asked.sdks());
    List<Target> targets =
        asked.targets().isEmpty() ? asked.known().builtWith(sdks) : asked.targets();
    Placement placement = new Placement(asked.known(), targets, asked.runners());
    Flags flags = Flags.resolve(request.flags(), programs.project().folder());
    List<SwiftPackage> packages = new ArrayList<>();
    List<String> plain = new ArrayList<>();
    List<SwiftSuite> suites = new ArrayList<>();
    for (String name : programs.names()) {
      Optional<SwiftSuite> suite = SwiftSuite.at(programs.project().folder(), name);
      if (suite.isPresent()) suites.add(suite.get());
      else
        SwiftPackage.at(programs.project().folder(), name)
            .ifPresentOrElse(packages::add, () -> plain.add(name));
    }
    requireTagsToFit(suites, programs.tags());
    List<Benchmark> benchmarks =
        wanted(
            programs.names().isEmpty()
                ? Benchmarks.tour()
                : found.get(
                    new Search(programs.project(), plain),
                    () -> Benchmarks.find(plain, programs.project())),
            request);
    if (benchmarks.isEmpty() && packages.isEmpty() && suites.isEmpty())
      throw request.nothingMatches();

    beforeWork.run();
    List<List<Setting>> byToolchain = new ArrayList<>();
    for (Selector selector :
        asked.toolchains().isEmpty() ? List.of(usualToolchain()) : asked.toolchains()) {
      Install install = new Install(selector, Targets.sdksToFetch(targets, sdks));
      Toolchain toolchain =
          installed
              .get(install, () -> toolchains.resolveForRun(selector, install.sdks()))
              .withSdks(sdks);
      offline.sdks().requireNamedToFit(toolchain, Targets.sdksOf(targets));
      byToolchain.add(placement.on(toolchain, offline, asked.usual()));
    }
    List<Cell> cells = new ArrayList<>();
    for (Benchmark benchmark : benchmarks)
      for (List<Setting> settings : byToolchain)
        cells.addAll(cellsOf(benchmark, settings, flags, request));
    for (SwiftPackage source : packages)
      cells.addAll(cellsOf(source, byToolchain, request.traits().addTo(flags), request));
    if (packages.isEmpty() && !request.traits().equals(Traits.DEFAULT))
      sayOnce("Traits are a package's, and none is measured, so they have no effect.");
    for (SwiftSuite suite : suites)
      for (List<Setting> settings : byToolchain)
        cells.addAll(
            cellsOf(
                suite, targets.isEmpty() ? onTheFirstTarget(settings) : settings, flags, request));
    if (cells.isEmpty()) throw request.nothingMatches();
    requireDistinctNames(cells);
    Request.Measures measures = request.measures();
    return new Plan(
        cells,
        !measures.metrics().isEmpty(),
        programs.filter(),
        measures.timeout(),
        measures.forks(),
        false);
  }

  /** A program that may have blocks stays: their names are known only once it runs. */
  private static List<Benchmark> wanted(List<Benchmark> all, Request request) {
    return all.stream()
        .filter(
            each ->
                each.program().mayHaveBlocks()
                    || request.programs().filter().matcher(each.name()).find())
        .toList();
  }

  private List<Cell> cellsOf(
      Benchmark unresolved, List<Setting> settings, Flags flags, Request request)
      throws IOException {
    Benchmark benchmark = unresolved.withCompilersFrom(toolchains);
    // A benchmark with a host runs where that does.
    List<Setting> fitting =
        settings.stream()
            .map(
                each ->
                    new Setting(
                        each.toolchain(),
                        each.target(),
                        Hosting.runner(benchmark.program(), each.target(), each.runner())))
            .distinct()
            .toList();
    List<Cell> cells = new ArrayList<>();
    for (Optimization level :
        request.levels().isEmpty() ? List.of(Optimization.O) : request.levels())
      for (Setting setting : fitting)
        cells.add(
            new Cell(
                    Cell.Role.MEASURED,
                    benchmark,
                    setting,
                    level,
                    flags,
                    request.invocation(),
                    Set.of(),
                    null)
                .measuring(request.metrics()));
    return cells;
  }

  /**
   * A manifest can say different things to each toolchain, and for each system. Where one of them
   * cannot plan the package, its cells fail, under the names that the others have found.
   */
  private List<Cell> cellsOf(
      SwiftPackage source, List<List<Setting>> byToolchain, Flags flags, Request request)
      throws IOException {
    List<List<Setting>> groups = new ArrayList<>();
    for (List<Setting> settings : byToolchain)
      groups.addAll(
          settings.stream()
              .collect(
                  groupingBy(each -> each.target().packageTriple(), LinkedHashMap::new, toList()))
              .values());
    Map<List<Setting>, List<Benchmark>> built = new LinkedHashMap<>();
    Map<List<Setting>, UserError> failures = new LinkedHashMap<>();
    for (List<Setting> alike : groups) {
      try {
        built.put(alike, benchmarksOf(source, alike.get(0), request));
      } catch (UserError failure) {
        failures.put(alike, failure);
      }
    }
    Map<String, Benchmark> known = new LinkedHashMap<>();
    built.values().forEach(all -> all.forEach(each -> known.putIfAbsent(each.name(), each)));
    if (known.isEmpty() && !failures.isEmpty()) throw failures.values().iterator().next();
    failures.forEach(
        (alike, failure) ->
            built.put(
                alike,
                known.values().stream().map(each -> each.failing(failure.getMessage())).toList()));
    List<Cell> cells = new ArrayList<>();
    for (List<Setting> alike : groups)
      for (Benchmark benchmark : wanted(built.getOrDefault(alike, List.of()), request))
        for (Cell cell : cellsOf(benchmark, alike, flags, request)) {
          if (!benchmark.program().isASuite()) cells.add(cell);
          else if (isForSuites(cell.setting(), byToolchain, request.places()))
            cells.add(ofASuite(cell, source, request));
        }
    return cells;
  }

  private List<Benchmark> benchmarksOf(SwiftPackage source, Setting setting, Request request)
      throws IOException {

    Toolchain toolchain = setting.toolchain();
    String triple = setting.target().packageTriple();
    return planned.get(
        new PackageBuild(source, toolchain.name(), triple, request.traits(), versions.revisions()),
        () ->
            source.benchmarks(
                new PackageResolver(toolchain, triple, request.traits(), versions, home, notices)));
  }

  /** Unless targets are named, a suite is measured on the first of each toolchain alone. */
  private static boolean isForSuites(
      Setting setting, List<List<Setting>> byToolchain, Request.Places asked) {
    return !asked.targets().isEmpty()
        || !asked.sdks().isEmpty()
        || byToolchain.stream().anyMatch(settings -> onTheFirstTarget(settings).contains(setting));
  }

  /** Paths that the user gives a program begin where the command runs, so it then stays there. */
  private static Cell ofASuite(Cell cell, SwiftPackage source, Request request) throws IOException {
    Cell placed = cell.invocation().files().isEmpty() ? cell.runningIn(source.home()) : cell;
    return request.measures().metrics().isEmpty() ? placed.measuring(Metric.ofSuites()) : placed;
  }

  private static void requireTagsToFit(List<SwiftSuite> suites, Tags tags) throws IOException {
    for (SwiftSuite suite : suites) suite.check(tags);
    if (suites.isEmpty() && !tags.equals(Tags.ANY))
      throw new UserError(
          "--tags and --skip-tags choose among the benchmarks of Swift's own suite. Use --filter.");
  }

  private static List<Setting> onTheFirstTarget(List<Setting> settings) {
    return settings.stream()
        .filter(each -> each.target().equals(settings.get(0).target()))
        .toList();
  }

  private List<Cell> cellsOf(SwiftSuite suite, List<Setting> settings, Flags flags, Request request)
      throws IOException {
    Request.Programs asked = request.programs();
    List<Cell> cells = new ArrayList<>();
    for (Setting setting : settings) {
      Target target = setting.target();
      for (Benchmark benchmark :
          suite.benchmarks(
              target.packageTriple(),
              target instanceof MacOs,
              asked.filter(),
              asked.tags(),
              this::sayOnce)) cells.addAll(cellsOf(benchmark, List.of(setting), flags, request));
    }
    return cells;
  }

  /** A package's program can be named twice, as when both the package and its file are. */
  private static void requireDistinctNames(List<Cell> cells) {
    Map<Cell.Id, Cell> seen = new HashMap<>();
    cells.removeIf(
        cell -> {
          Cell earlier = seen.putIfAbsent(cell.id(), cell);
          if (earlier == null
              || earlier.benchmark().program().hash().equals(cell.benchmark().program().hash()))
            return earlier != null;
          throw new UserError(
              "Two programs are named '"
                  + cell.benchmark().name()
                  + "'. Measure them in separate runs.");
        });
  }
}
