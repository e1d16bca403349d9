package dev.swiftmark.harness.compare;

import static dev.swiftmark.harness.compare.CommandLines.again;
import static dev.swiftmark.harness.compare.CommandLines.names;
import static dev.swiftmark.harness.compare.CommandLines.narrowed;
import static dev.swiftmark.harness.compare.CommandLines.programs;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.toolchains.host.Command;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The command that would decide what a comparison has left undecided. */
public final class DecidingCommand {
  private static final String DOCTOR = "swiftmark doctor";

  private static final Set<Comparison.Remark> OF_OTHER_INPUT =
      Set.of(Comparison.Remark.INPUT_OR_DATA_DIFFERS, Comparison.Remark.VARIABLES_DIFFER);

  private DecidingCommand() {}

  /**
   * For two live sides, it is the same command with more time.
   *
   * @param typed that command's own arguments
   * @param forProgram its arguments after {@code --}
   */
  public static Optional<String> forLive(
      List<String> typed,
      List<String> forProgram,
      Duration patience,
      List<Comparison> comparisons) {
    long seconds = Math.min(Duration.ofDays(1).toSeconds(), Math.max(60, 6 * patience.toSeconds()));
    return deciding(
        comparisons,
        open -> again(Command.of(typed, "--patience", seconds + "s").words(), forProgram));
  }

  /** The same command, in which each side runs its own version of the benchmarks. */
  public static String withOwnBenchmarks(List<String> typed, List<String> forProgram) {
    return again(Command.of(typed, "--no-same-benchmarks").words(), forProgram);
  }

  /**
   * A baseline that has a figure from another compiler, or by another method, must take the new
   * one.
   */
  public static Optional<String> forBaseline(String update, List<Comparison> comparisons) {
    return deciding(comparisons, open -> update + "  # on a commit whose figures you accept");
  }

  /** The two sides are built again and measured in turns. */
  public static Optional<String> forStored(Run base, Run candidate, List<Comparison> comparisons) {
    return deciding(comparisons, open -> inTurns(base, candidate, open));
  }

  /**
   * It is empty where nothing is undecided.
   *
   * @param measuringAgain gives the command for undecided series that another measurement can
   *     settle
   */
  private static Optional<String> deciding(
      List<Comparison> comparisons, Function<List<Comparison>, String> measuringAgain) {
    List<Comparison> open = comparisons.stream().filter(Comparison::undecided).toList();
    if (open.isEmpty()) return Optional.empty();
    if (lackFigures(open)) return Optional.of(DOCTOR);
    return Optional.of(areLeaksInDoubt(open) ? explainingLeaks(open) : measuringAgain.apply(open));
  }

  private static String inTurns(Run base, Run candidate, List<Comparison> open) {
    // Options hold for every program of a command, and each benchmark can have its own.
    Function<Comparison, List<Object>> options =
        each ->
            List.of(
                each.configuration().flags(),
                each.configuration().args(),
                candidate.source().givenTo(each.series()).options());
    return open.stream()
        .collect(groupingBy(options, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(alike -> forAlike(base, candidate, alike))
        .collect(joining("\n"));
  }

  private static String forAlike(Run base, Run candidate, List<Comparison> open) {
    Configuration first = open.get(0).configuration();
    Given given = candidate.source().givenTo(open.get(0).series());
    Command command = Command.of("swiftmark", "compare");
    // Live sides read the same data, so they would not show what a change to that has cost.
    if (readOtherData(base, candidate, open))
      return narrowed(command.with(base.id(), "git=.", programs(open), given.options()), open)
          + "  # on the machine of "
          + Command.quote(base.id());
    Optional<String> before = compiler(base, first.toolchain());
    Optional<String> after = compiler(candidate, first.toolchain());
    if (before.isPresent()
        && after.isPresent()
        && !before.equals(after)
        && open.stream().noneMatch(Comparison::sourceChanged))
      command =
          command.with("toolchain=" + before.get(), "toolchain=" + after.get(), programs(open));
    else
      command =
          command.with(
              revision(base, "BASE_COMMIT"),
              revision(candidate, "."),
              programs(open),
              "--toolchain",
              names(open, InSeries::toolchain));
    return narrowed(command.with(given.options()), open);
  }

  private static boolean readOtherData(Run base, Run candidate, List<Comparison> open) {
    if (open.stream().flatMap(each -> each.remarks().stream()).anyMatch(OF_OTHER_INPUT::contains))
      return true;
    Set<String> names = open.stream().map(Comparison::benchmark).collect(toSet());
    Function<Run, Set<String>> data =
        run ->
            run.results().stream()
                .filter(result -> names.contains(result.benchmark()))
                .flatMap(result -> Stream.ofNullable(result.ran()))
                .map(Result.Ran::data)
                .collect(toSet());
    Set<String> before = data.apply(base);
    return !before.isEmpty() && !before.containsAll(data.apply(candidate));
  }

  private static boolean areLeaksInDoubt(List<Comparison> open) {
    return open.stream()
        .allMatch(each -> each.remarks().contains(Comparison.Remark.LEAKS_IN_DOUBT));
  }

  /** No measurement settles those, so the user must look at what they are. */
  private static String explainingLeaks(List<Comparison> open) {
    return narrowed(
        Command.of(
            "swiftmark",
            "explain",
            programs(open),
            "--toolchain",
            names(open, InSeries::toolchain)),
        open);
  }

  private static boolean lackFigures(List<Comparison> open) {
    return open.stream().allMatch(each -> each.base() == null || each.candidate() == null);
  }

  /** A selector for the very compiler that a run had. A run of one toolchain stands for any. */
  private static Optional<String> compiler(Run run, String selector) {
    return run.toolchain(selector)
        .or(() -> run.toolchains().stream().findFirst())
        .map(identity -> identity.exactSelector());
  }

  private static String revision(Run run, String otherwise) {
    String commit = run.source().commit();
    boolean edited = Boolean.TRUE.equals(run.source().dirty()) && otherwise.equals(".");
    return "git=" + (commit == null || edited ? otherwise : commit);
  }
}
