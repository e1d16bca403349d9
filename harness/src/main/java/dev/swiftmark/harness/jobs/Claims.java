package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.ClaimJudge;
import dev.swiftmark.harness.plan.Benchmark;
import dev.swiftmark.harness.plan.Benchmarks;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Group;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.swiftpm.SwiftPackage;
import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.targets.build.Optimization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The claims of the groups that a run names: what they add to its plan, and whether they held. */
record Claims(List<Claim> all) {
  /** A target and a level. Where one is null, it is the run's own. */
  private record Pin(@Nullable String target, @Nullable String optimization) {}

  static Claims of(Matrix matrix) throws IOException {
    Set<Claim> claims = new LinkedHashSet<>();
    List<String> what = new ArrayList<>();
    for (String given : matrix.what) {
      Optional<Path> inPackage =
          SwiftPackage.at(matrix.folder, given).map(SwiftPackage::benchmarksPath);
      if (inPackage.isEmpty()) what.add(given);
      else if (Files.exists(inPackage.get())
          && !Group.find(inPackage.get().toString(), matrix.folder).isEmpty())
        what.add(inPackage.get().toString());
    }
    List<Benchmark> all = null;
    for (String given : what) {
      for (Group group : Group.find(given, matrix.folder)) {
        if (all == null) all = Benchmarks.find(what, matrix.folder);
        claims.addAll(new ClaimsFile(group, programs(given, all, matrix), matrix.known).read());
      }
    }
    return new Claims(List.copyOf(claims));
  }

  /** Each under its name alone, and as it is named among all that the run measures. */
  private static Map<String, Benchmark> programs(String given, List<Benchmark> all, Matrix matrix)
      throws IOException {
    Map<String, Benchmark> programs = new LinkedHashMap<>();
    for (Benchmark alone : Benchmarks.find(List.of(given), matrix.folder)) {
      String longer = Benchmarks.longerName(alone, given);
      programs.put(
          alone.name(),
          all.stream().filter(each -> each.name().equals(longer)).findAny().orElse(alone));
    }
    return programs;
  }

  /**
   * What the options ask for, and the targets, levels and metrics that claims need wherever the
   * options leave them open.
   *
   * @param options makes a fresh matrix of what the options say
   */
  Plan plan(Supplier<Matrix> options, Workspace workspace) throws IOException {
    Matrix asked = options.get();
    if (all.isEmpty()) return asked.plan(workspace);
    if (asked.selectors.isEmpty()) asked.selectors = List.of(workspace.defaultSelector());
    Plan plan = asked.plan(workspace);

    Map<List<String>, Cell> cells = new LinkedHashMap<>();
    Map<String, Benchmark> benchmarks = new HashMap<>();
    for (Cell cell : plan.cells()) {
      cells.put(key(cell), cell);
      benchmarks.put(cell.benchmark().name(), cell.benchmark());
    }
    for (Map.Entry<Pin, Set<String>> pin : programsByPin(asked).entrySet()) {
      Matrix pinned = pinned(options.get(), pin.getKey());
      pinned.selectors = asked.selectors;
      for (Cell cell : pinned.plan(workspace).cells()) {
        Benchmark same = benchmarks.get(cell.benchmark().name());
        if (same != null && pin.getValue().contains(same.name()))
          cells.putIfAbsent(key(cell), cell.with(same));
      }
    }
    return plan.with(new ArrayList<>(cells.values()))
        .measuring(plan.metricsNamed() ? plan.metrics() : withNeeded(plan.metrics()));
  }

  private Map<Pin, Set<String>> programsByPin(Matrix asked) {
    Map<Pin, Set<String>> programs = new LinkedHashMap<>();
    for (Claim claim : all) {
      for (Claim.Variant variant : claim.variants()) {
        Pin pin =
            new Pin(
                asked.targets.isEmpty() ? variant.target() : null,
                asked.levels.isEmpty() ? variant.optimization() : null);
        programs.computeIfAbsent(pin, unused -> new LinkedHashSet<>()).add(variant.program());
      }
    }
    programs.remove(new Pin(null, null));
    return programs;
  }

  private static Matrix pinned(Matrix matrix, Pin pin) {
    if (pin.target() != null) Side.useTarget(matrix, pin.target());
    if (pin.optimization() != null) matrix.levels = List.of(Optimization.named(pin.optimization()));
    return matrix;
  }

  private static List<String> key(Cell cell) {
    return List.of(cell.benchmark().name(), cell.setting(), cell.optimization().name());
  }

  private List<Metric> withNeeded(List<Metric> usual) {
    Stream<Metric> needed =
        all.stream().flatMap(claim -> ClaimJudge.showing(Metric.named(claim.metric())).stream());
    return Stream.concat(usual.stream(), needed).distinct().toList();
  }

  /** The programs of a group with claims are read against each other, and so stay together. */
  String groupOf(String benchmark) {
    return all.stream()
        .map(Claim::group)
        .filter(group -> (benchmark + "/").startsWith(group + "/"))
        .min(Comparator.comparingInt(String::length))
        .orElse(benchmark);
  }

  Claims about(Plan part) {
    Set<String> groups =
        part.cells().stream()
            .map(cell -> groupOf(cell.benchmark().name()))
            .collect(Collectors.toSet());
    return new Claims(
        all.stream().filter(claim -> groups.contains(groupOf(claim.group()))).toList());
  }

  Run judgedIn(Run run) {
    return run.with(all.stream().map(claim -> ClaimJudge.judge(claim, run.results())).toList());
  }
}
