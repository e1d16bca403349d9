package dev.swiftmark.harness.compare;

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
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.toolchains.base.Secrets;
import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The command that would decide what a comparison has left undecided. */
public final class DecidingCommand {
  /** The reason of a verdict that each side's own version of the benchmark could decide. */
  public static final String TOO_NEW_FOR_THE_BASE =
      "The working tree's version of the benchmark fails on the base.";

  private static final String DOCTOR = "swiftmark doctor";

  private static final Set<Comparison.Remark> OTHERWISE_GIVEN =
      Set.of(Comparison.Remark.INPUT_OR_DATA_DIFFERS, Comparison.Remark.VARIABLES_DIFFER);

  private DecidingCommand() {}

  /**
   * The same command, with more time.
   *
   * @param typed its arguments, and {@code forProgram} those after {@code --}
   */
  public static Optional<String> forLive(
      List<String> typed,
      List<String> forProgram,
      Duration patience,
      List<Comparison> comparisons) {
    List<Comparison> open = undecided(comparisons);
    if (open.isEmpty()) return Optional.empty();
    if (open.stream().anyMatch(each -> TOO_NEW_FOR_THE_BASE.equals(each.reason())))
      return Optional.of(again(Command.of(typed, "--no-same-benchmarks").words(), forProgram));
    if (lackFigures(open)) return Optional.of(DOCTOR);
    if (areLeaksInDoubt(open)) return Optional.of(explainingLeaks(open));
    long seconds = Math.min(Duration.ofDays(1).toSeconds(), Math.max(60, 6 * patience.toSeconds()));
    return Optional.of(again(Command.of(typed, "--patience", seconds + "s").words(), forProgram));
  }

  /** A command like the one that was typed, ready to paste. */
  public static String again(List<String> typed, List<String> forProgram) {
    return withArguments(
        Command.of("swiftmark", typed.stream().map(Secrets::withoutSecretValue).toList()),
        forProgram);
  }

  /**
   * A baseline that has a figure from another compiler, or by another method, must take the new
   * one.
   */
  public static Optional<String> forBaseline(String update, List<Comparison> comparisons) {
    List<Comparison> open = undecided(comparisons);
    if (open.isEmpty()) return Optional.empty();
    if (lackFigures(open)) return Optional.of(DOCTOR);
    if (areLeaksInDoubt(open)) return Optional.of(explainingLeaks(open));
    return Optional.of(update + "  # on a commit whose figures you accept");
  }

  /** The two sides are built again and measured in turns. */
  public static Optional<String> forStored(Run base, Run candidate, List<Comparison> comparisons) {
    List<Comparison> open = undecided(comparisons);
    if (open.isEmpty()) return Optional.empty();
    if (lackFigures(open)) return Optional.of(DOCTOR);
    if (areLeaksInDoubt(open)) return Optional.of(explainingLeaks(open));
    // Options hold for every program of a command, and each benchmark can have its own.
    Function<Comparison, List<Object>> options =
        each ->
            List.of(
                each.configuration().flags(),
                each.configuration().args(),
                candidate.source().givenTo(each.series()).options());
    return Optional.of(
        open.stream().collect(groupingBy(options, LinkedHashMap::new, toList())).values().stream()
            .map(alike -> forAlike(base, candidate, alike))
            .collect(joining("\n")));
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

  static String narrowed(Command command, List<? extends InSeries> open) {
    Configuration first = open.get(0).configuration();
    return withArguments(
        command
            .with(
                "--target",
                names(open, InSeries::target),
                "--opt",
                names(open, each -> each.configuration().level()),
                "--metric",
                names(open, each -> each.metric().id()))
            .with(Flags.asOptions(first.flags())),
        first.args());
  }

  private static boolean readOtherData(Run base, Run candidate, List<Comparison> open) {
    if (open.stream().flatMap(each -> each.remarks().stream()).anyMatch(OTHERWISE_GIVEN::contains))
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

  private static List<Comparison> undecided(List<Comparison> comparisons) {
    return comparisons.stream().filter(Comparison::undecided).toList();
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

  /** A program's name is its path from the project's root, but for the ending of a file. */
  static List<String> programs(List<? extends InSeries> open) {
    return open.stream()
        .map(each -> each.series().program())
        .distinct()
        .map(Project.around(Path.of(""))::pathOf)
        .toList();
  }

  private static String names(List<? extends InSeries> open, Function<InSeries, String> name) {
    return open.stream().map(name).distinct().collect(joining(","));
  }

  private static String withArguments(Command command, List<String> arguments) {
    return (arguments.isEmpty() ? command : command.with("--", arguments)).pasteable();
  }
}
