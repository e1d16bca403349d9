package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the two sides of a comparison can differ in, besides their source. */
public enum Dimension {
  TOOLCHAIN,
  TARGET,
  OPTIMIZATION,
  FLAGS;

  /** Equal for results of one series, once the dimensions that are compared are left out. */
  static List<Object> key(Result result, Set<Dimension> compared) {
    return List.of(
        result.benchmark(),
        result.metric(),
        result.args(),
        rest(
            compared,
            result.toolchain(),
            result.target(),
            result.runner(),
            result.optimization(),
            result.flags()));
  }

  /** Equal for a cell and its counterpart. */
  public static List<Object> key(Cell cell, Set<Dimension> compared) {
    return List.of(
        cell.benchmark().name(),
        rest(
            compared,
            cell.toolchain().name(),
            cell.target().id(),
            cell.runner().id(),
            cell.optimization().name(),
            cell.flags().given()));
  }

  private static List<Object> rest(
      Set<Dimension> compared,
      String toolchain,
      String target,
      String runner,
      String optimization,
      List<String> flags) {
    List<Object> values = List.of(toolchain, List.of(target, runner), optimization, flags);
    return Stream.of(values())
        .filter(each -> !compared.contains(each))
        .map(each -> values.get(List.of(values()).indexOf(each)))
        .toList();
  }

  /** Two runs of one toolchain each are a comparison of those toolchains. */
  public static Set<Dimension> implied(Run base, Run candidate) {
    boolean oneEach =
        Stream.of(base, candidate)
            .allMatch(run -> run.results().stream().map(Result::toolchain).distinct().count() == 1);
    return oneEach ? Set.of(TOOLCHAIN) : Set.of();
  }

  /** Whether two of the results would be paired with the same one. */
  public static boolean isAmbiguous(List<Result> results, Set<Dimension> compared) {
    return results.stream().map(result -> key(result, compared)).distinct().count()
        < results.size();
  }
}
