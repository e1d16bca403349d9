package dev.swiftmark.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.cli.Main;
import dev.swiftmark.harness.inspect.Stage;
import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Selector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the archive's man page and shell completions, from the command line's own definition. */
public final class SharedFiles {
  private SharedFiles() {}

  /** Takes the {@code share} folder and the version. */
  public static void main(String[] arguments) throws IOException {
    Path share = Path.of(arguments[0]);
    CommandLine parser = Main.parser(List.of(), List.of());
    write(share.resolve("man/man1/swiftmark.1"), ManPage.of(parser.getCommandSpec(), arguments[1]));
    offer(choices(), parser.getCommandSpec());
    // Where it has nothing to offer, the shell should offer files.
    String script =
        AutoComplete.bash("swiftmark", parser).replace("compopt +o default", "compopt -o default");
    write(share.resolve("bash-completion/completions/swiftmark"), script);
  }

  /** They are not in the options' annotations, where every command would pay for loading them. */
  private static Map<String, List<String>> choices() {
    List<Target> targets = Targets.with(List.of()).all();
    Stream<String> named = Selector.NAMED.stream().map(Selector::name);
    return Map.of(
        "--toolchain", Stream.concat(Stream.of("latest", "main-snapshot"), named).toList(),
        "--target", Stream.concat(targets.stream().map(Target::id), Stream.of("all")).toList(),
        "--runner",
            targets.stream()
                .flatMap(each -> each.runners().stream())
                .map(Runner::id)
                .distinct()
                .toList(),
        "--opt", Stream.of(Optimization.values()).map(Optimization::name).toList(),
        "--metric", Stream.of(Metric.values()).map(Metric::id).toList(),
        "--format", Stream.of(Format.values()).map(Format::id).toList(),
        "--stage", Stream.of(Stage.values()).map(Stage::toString).toList());
  }

  private static void offer(Map<String, List<String>> choices, CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      List<String> values = choices.get(option.longestName());
      if (values == null) continue;
      command.remove(option);
      command.addOption(OptionSpec.builder(option).completionCandidates(values).build());
    }
    command.subcommands().values().forEach(each -> offer(choices, each.getCommandSpec()));
  }

  private static void write(Path file, String text) throws IOException {
    FileUtils.write(file.toFile(), text, UTF_8);
  }
}
