package dev.swiftmark.harness.compare;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.toolchains.base.Secrets;
import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Spells the swiftmark commands that reports suggest, quoted for a shell. */
public final class CommandLines {
  private CommandLines() {}

  /** A command like the one that was typed, ready to paste. */
  public static String again(List<String> typed, List<String> forProgram) {
    return withArguments(
        Command.of("swiftmark", typed.stream().map(Secrets::withoutSecretValue).toList()),
        forProgram);
  }

  /** Adds the options that select these series, which share their flags and arguments. */
  static String narrowed(Command command, List<? extends InSeries> series) {
    Configuration first = series.get(0).configuration();
    return withArguments(
        command
            .with(
                "--target",
                names(series, InSeries::target),
                "--opt",
                names(series, each -> each.configuration().level()),
                "--metric",
                names(series, each -> each.metric().id()))
            .with(Flags.asOptions(first.flags())),
        first.args());
  }

  /** What to type in the current folder to name the programs of these series. */
  static List<String> programs(List<? extends InSeries> series) {
    return series.stream()
        .map(each -> each.series().program())
        .distinct()
        .map(Project.around(Path.of(""))::pathOf)
        .toList();
  }

  static String names(List<? extends InSeries> series, Function<InSeries, String> name) {
    return series.stream().map(name).distinct().collect(joining(","));
  }

  private static String withArguments(Command command, List<String> arguments) {
    return (arguments.isEmpty() ? command : command.with("--", arguments)).pasteable();
  }
}
