package dev.swiftmark.harness.jobs;

import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Benchmarks;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.swiftpm.SwiftPackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * The budgets that no figure fell under. One must never pass for having held, so it is a fault
 * where the command measured all that it could apply to, and is named otherwise.
 */
public record BudgetCheck(List<String> faults, List<String> notes) {
  /**
   * Looks for such budgets among those of the settings.
   *
   * @param whole whether the results are all that the settings ask for, and not a shard's or a
   *     stored run's
   */
  public static BudgetCheck of(Settings settings, List<Result> results, boolean whole)
      throws IOException {
    return of(settings, results, (metric, target) -> whole);
  }

  /** For a command that leaves out some metrics of some targets, whatever the settings ask for. */
  public static BudgetCheck of(
      Settings settings, List<Result> results, BiPredicate<Metric, String> tried)
      throws IOException {
    List<String> faults = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (Budgets.Budget budget : settings.budgets().unchecked(results)) {
      String sentence =
          "no figure falls under the budget for %s of '%s' on '%s'."
              .formatted(
                  budget.metric(), budget.scope().benchmarkGlob(), budget.scope().targetGlob());
      if (measuredAllFor(budget, settings, results, tried))
        faults.add(
            "A budget cannot be checked: "
                + sentence
                + " Correct it in swiftmark.toml, or remove it. A benchmark is named by its path"
                + " from the project's root.");
      else notes.add("Not checked: " + sentence);
    }
    return new BudgetCheck(faults, notes);
  }

  private static boolean measuredAllFor(
      Budgets.Budget budget,
      Settings settings,
      List<Result> results,
      BiPredicate<Metric, String> tried)
      throws IOException {
    Scope scope = budget.scope();
    Metric metric = budget.metric();
    Set<String> targets =
        results.stream()
            .map(Result::target)
            .filter(target -> tried.test(metric, target))
            .collect(toSet());
    if (targets.isEmpty()) return false;
    Request request = settings.request();
    boolean metricWasTried =
        request.metrics().contains(metric)
            && request.places().known().all().stream()
                .filter(
                    target ->
                        targets.contains(target.id())
                            && scope.target().matcher(target.id()).matches())
                .flatMap(target -> target.runners().stream())
                .anyMatch(
                    runner ->
                        metric.canBeMeasuredOn(runner) && metric.unitOn(runner) == budget.unit());
    // A program that fails has not said which blocks it has, and is reported by itself.
    boolean hidden =
        results.stream()
            .anyMatch(result -> result.failed() && scope.couldCoverPartOf(result.benchmark()));
    return metricWasTried
        && !hidden
        && unmeasured(settings, request).stream().noneMatch(scope::couldCoverPartOf);
  }

  /** The names under which the project has, or may have, benchmarks that the request leaves out. */
  private static List<String> unmeasured(Settings settings, Request request) throws IOException {
    Project project = request.programs().project();
    List<String> asked = new ArrayList<>();
    // A filter can leave out any block of any program.
    if (request.programs().filter().pattern().isEmpty())
      for (String name : request.programs().names()) asked.add(project.prefixOfTyped(name));
    List<String> all = new ArrayList<>();
    for (String name : settings.declaredBenchmarks())
      all.addAll(programsOf(name, Project.around(project.root())));
    // A package's products can have any name.
    if (all.isEmpty() && SwiftPackage.isIn(project.root())) all.add("");
    if (all.isEmpty()) {
      for (Path entry : SourceFiles.entries(project.root()))
        if (SourceFiles.isSwift(entry) || !SourceFiles.under(entry).isEmpty())
          all.add(project.nameOf(entry));
      if (request.programs().names().stream()
          .noneMatch(name -> Files.exists(project.resolve(name))))
        BuiltIn.all().forEach(benchmark -> all.add(benchmark.name()));
    }
    return all.stream()
        .filter(
            name ->
                asked.stream()
                    .noneMatch(each -> each.isEmpty() || (name + "/").startsWith(each + "/")))
        .toList();
  }

  /** Only a toolchain can list a package's, so there the name stands for all below it. */
  private static List<String> programsOf(String declared, Project root) throws IOException {
    if (SwiftPackage.at(root.folder(), declared).isPresent()
        || !Files.exists(root.resolve(declared))) return List.of(root.prefixOfTyped(declared));
    return Benchmarks.find(List.of(declared), root).stream().map(Benchmark::name).toList();
  }
}
