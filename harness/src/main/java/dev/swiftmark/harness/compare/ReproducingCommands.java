package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.host.Command;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The commands that show a stored finding again, quoted for a shell.
 *
 * @param alike series of one benchmark in one configuration
 */
public record ReproducingCommands(List<Series> alike, Given given) {
  public String run(String toolchain) {
    return line(Command.of("swiftmark", "run"), "--toolchain", toolchain);
  }

  /** Its second side is the working tree where the commit is null. */
  public String compareCommits(String before, @Nullable String after, String toolchain) {
    String candidate = "git=" + Objects.requireNonNullElse(after, ".");
    return line(
        Command.of("swiftmark", "compare", "git=" + before, candidate),
        "--explain",
        "--toolchain",
        toolchain);
  }

  /** It ends at the working tree where the second commit is null. */
  public String bisectCommits(String good, @Nullable String bad, String toolchain) {
    String last = "git=" + Objects.requireNonNullElse(bad, ".");
    return line(Command.of("swiftmark", "bisect", "git=" + good, last), "--toolchain", toolchain);
  }

  public String compareToolchains(String before, String after) {
    return line(
        Command.of("swiftmark", "compare", "toolchain=" + before, "toolchain=" + after),
        "--explain");
  }

  public String bisectToolchains(String good, String bad) {
    return line(Command.of("swiftmark", "bisect", "toolchain=" + good, "toolchain=" + bad));
  }

  /** For an earlier night that cannot be built again, against the working tree. */
  public String compareWithStored(String run, String toolchain) {
    return line(Command.of("swiftmark", "compare", run, "git=."), "--toolchain", toolchain);
  }

  private String line(Command start, String... options) {
    Series first = alike.get(0);
    List<InSeries> subjects = alike.stream().<InSeries>map(each -> () -> each).toList();
    // A name that begins with a dash would be read as an option.
    String program = CommandLines.programs(subjects).get(0).replaceFirst("^-", "./-");
    Command command = start.with(program, List.of(options), given.options());
    if (first.block() != null)
      command =
          command.with(
              "--filter",
              "^" + first.benchmark().replaceAll("[\\\\^$.|?*+()\\[{]", "\\\\$0") + "$");
    Configuration configuration = first.configuration();
    if (!configuration.place().equals(configuration.target()))
      command = command.with("--runner", configuration.runner());
    return CommandLines.narrowed(command, subjects);
  }
}
