package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.UserError;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what a program is given, and how it is to end. */
final class ProgramOptions {
  private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

  @Option(
      names = "--input",
      paramLabel = "FILE",
      description =
          "The program's standard input (default: a file that is redirected with <, or none).")
  private @Nullable String input;

  @Option(
      names = "--env",
      paramLabel = "NAME=VALUE",
      description = "A variable for the program. NAME alone passes on your own.")
  private List<String> variables = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "PATH",
      description = "A file or folder that the program reads.")
  private List<String> data = new ArrayList<>();

  @Option(
      names = "--expect-status",
      paramLabel = "N",
      description = "The exit status that means success (default: 0).")
  private @Nullable String status;

  Settings addTo(Settings settings) throws IOException {
    settings.typed("env", variables).typed("data", data).typed("expect-status", status);
    Optional<Path> redirected = redirectedFile();
    if (redirected.isEmpty() && hasUnreadInput()) settings.withStreamedInput();
    if (input == null) return settings.typed("input", redirected.map(Path::toString).orElse(null));
    if (input.equals("-") || input.equals(STANDARD_INPUT.toString()))
      return settings.typed(
          "input",
          redirected
              .orElseThrow(
                  () ->
                      new UserError(
                          "Each launch reads the input afresh, so it must be a file. Save it, and"
                              + " pass --input FILE."))
              .toString());
    Path named = Path.of(input);
    if (redirected.isPresent()
        && !named.equals(Settings.NO_INPUT)
        && !(Files.exists(named) && Files.isSameFile(named, redirected.get())))
      throw new UserError(
          "There are two inputs: --input %s, and %s, which is redirected. Leave one out."
              .formatted(input, redirected.get()));
    return settings.typed("input", input);
  }

  /** The options that a command needs besides its words, to be run again without a redirection. */
  static List<String> inPlaceOfRedirection() throws IOException {
    return redirectedFile().map(file -> List.of("--input", file.toString())).orElse(List.of());
  }

  /**
   * A file that has been read in part is the script or the list of a shell's loop as often as not,
   * so it does not count. Nor does one that has no name, such as a here-document.
   */
  private static Optional<Path> redirectedFile() throws IOException {
    if (!Files.isRegularFile(STANDARD_INPUT)
        || !hasUnreadInput()
        // Closing this stream would close the standard input.
        || new FileInputStream(FileDescriptor.in).getChannel().position() > 0)
      return Optional.empty();
    try {
      Path file = STANDARD_INPUT.toRealPath();
      Path here = Settings.HERE.toRealPath();
      // macOS does not say which file a descriptor is of.
      if (file.startsWith("/dev/fd")) return Optional.empty();
      return Optional.of(file.startsWith(here) ? here.relativize(file) : file);
    } catch (FileSystemException nameless) {
      return Optional.empty();
    }
  }

  private static boolean hasUnreadInput() {
    try {
      return System.in.available() > 0;
    } catch (IOException closed) {
      return false;
    }
  }
}
