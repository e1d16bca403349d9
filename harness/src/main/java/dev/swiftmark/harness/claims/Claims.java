package dev.swiftmark.harness.claims;

import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.compare.ClaimJudge;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Benchmarks;
import dev.swiftmark.harness.sources.Group;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.swiftpm.SwiftPackage;
import dev.swiftmark.targets.build.Optimization;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** The claims of the groups that a run names: what they add to its plan, and whether they held. */
public record Claims(List<Claim> all) {
  /** A target and a level. Where one is null, it is the run's own. */
  private record Pin(@Nullable String target, @Nullable String level) {
    Request applyTo(Request request) {
      Request placed = target == null ? request : request.withTarget(target);
      return level == null ? placed : placed.withLevel(Optimization.named(level));
    }
  }

  public static Claims of(Request request) throws IOException {
    Project project = request.programs().project();
    Set<Claim> claims = new LinkedHashSet<>();
    List<String> plain = new ArrayList<>();
    for (String given : request.programs().names()) {
      Optional<SwiftPackage> source = SwiftPackage.at(project.folder(), given);
      if (source.isEmpty()) plain.add(given);
      else if (Files.exists(source.get().benchmarksPath()))
        claims.addAll(
            read(
                List.of(source.get().benchmarksPath().toString()),
                Project.around(source.get().root()),
                request));
    }
    claims.addAll(read(plain, project, request));
    return new Claims(List.copyOf(claims));
  }

  private static List<Claim> read(List<String> names, Project project, Request request)
      throws IOException {
    List<Claim> claims = new ArrayList<>();
    List<Benchmark> all = null;
    for (String given : names) {
      for (Group group : Group.find(given, project)) {
        if (all == null) all = Benchmarks.find(names, project);
        claims.addAll(
            new ClaimsFile(group, programs(given, all, project), request.places().known()).read());
      }
    }
    return claims;
  }

  /** Each under its name alone, and as it is named among all that the run measures. */
  private static Map<String, Benchmark> programs(String given, List<Benchmark> all, Project project)
      throws IOException {
    Map<String, Benchmark> programs = new LinkedHashMap<>();
    for (Benchmark alone : Benchmarks.find(List.of(given), project)) {
      String longer = Benchmarks.longerName(alone, given);
      programs.put(
          alone.name(),
          all.stream().filter(each -> each.name().equals(longer)).findAny().orElse(alone));
    }
    return programs;
  }

  /**
   * What the request asks for. Wherever it leaves them open, the programs of each claim also get
   * the targets, levels and metrics which that claim needs.
   */
  public Plan plan(Request request, IOFunction<Request, Plan> planner) throws IOException {
    Plan plan = planner.apply(request);
    Map<Cell.Id, Cell> cells = new LinkedHashMap<>();
    plan.cells().forEach(cell -> cells.put(cell.id(), cell));
    for (Map.Entry<Pin, Set<String>> pin : programsByPin(request).entrySet()) {
      for (Cell cell : planner.apply(pin.getKey().applyTo(request)).cells())
        if (pin.getValue().contains(cell.benchmark().name())) cells.putIfAbsent(cell.id(), cell);
    }
    return plan.with(
        cells.values().stream()
            .map(cell -> plan.metricsNamed(cell) ? cell : withNeeded(cell))
            .toList());
  }

  private Map<Pin, Set<String>> programsByPin(Request request) {
    Map<Pin, Set<String>> programs = new LinkedHashMap<>();
    for (Claim claim : all) {
      for (Claim.Variant variant : claim.variants()) {
        Pin pin =
            new Pin(
                request.places().targets().isEmpty() ? variant.target() : null,
                request.levels().isEmpty() ? variant.optimization() : null);
        programs.computeIfAbsent(pin, unused -> new LinkedHashSet<>()).add(variant.program());
      }
    }
    programs.remove(new Pin(null, null));
    return programs;
  }

  private Cell withNeeded(Cell cell) {
    Stream<Metric> needed =
        all.stream()
            .filter(claim -> claim.names(cell.benchmark().name()))
            .flatMap(claim -> ClaimJudge.showing(claim.metric()).stream());
    return cell.measuring(Stream.concat(cell.metrics().stream(), needed).toList());
  }

  /** The programs of a group with claims are read against each other, and so stay together. */
  public String groupOf(String program) {
    return all.stream()
        .filter(claim -> claim.names(program) || (program + "/").startsWith(claim.group() + "/"))
        .map(Claim::group)
        .min(Comparator.comparingInt(String::length))
        .orElse(program);
  }

  public Claims about(Plan part) {
    Set<String> groups =
        part.cells().stream().map(cell -> groupOf(cell.benchmark().name())).collect(toSet());
    return new Claims(
        all.stream()
            .filter(claim -> groups.contains(groupOf(claim.variants().get(0).program())))
            .toList());
  }

  public Run judgedIn(Run run) {
    return run.withClaims(
        all.stream().map(claim -> ClaimJudge.judge(claim, run.results())).toList());
  }
}
