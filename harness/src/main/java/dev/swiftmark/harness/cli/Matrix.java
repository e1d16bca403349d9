package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.plan.Benchmark;
import dev.swiftmark.harness.plan.Benchmarks;
import dev.swiftmark.harness.plan.BuiltIn;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Result;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  Path folder = Workspace.HERE;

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

  /** Whatever can be refused is, before any toolchain is installed. */
  Plan plan(Workspace workspace) throws IOException {
    boolean tour = what.isEmpty();
    Placement placement = new Placement(known, targets, runners);
    Flags resolved = Flags.resolve(flags, folder);
    // A program that may have blocks stays: their names are known only once it runs.
    List<Benchmark> benchmarks =
        (tour ? Benchmarks.tour() : Benchmarks.find(what, folder))
            .stream()
                .filter(
                    each -> each.sources().importsSwiftmark() || filter.matcher(each.name()).find())
                .toList();
    if (benchmarks.isEmpty()) throw nothingMatches();

    Map<Toolchain, List<Placement.Place>> places = new LinkedHashMap<>();
    for (Selector selector :
        selectors.isEmpty() ? List.of(workspace.defaultSelector()) : selectors) {
      Toolchain toolchain = workspace.toolchains().resolve(selector, Targets.sdksOf(targets));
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
          (toolchain, all) -> {
            for (Optimization level : levels.isEmpty() ? List.of(Optimization.O) : levels) {
              all.forEach(
                  place ->
                      cells.add(
                          new Cell(
                              benchmark,
                              toolchain,
                              place.target(),
                              place.runner(),
                              level,
                              resolved,
                              arguments)));
            }
          });
    }
    List<Metric> usual = tour ? BuiltIn.TOUR_METRICS : List.of(Metric.values());
    return new Plan(
        cells, metrics.isEmpty() ? usual : metrics, !metrics.isEmpty(), filter, timeout, forks);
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
