package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.report.Failures;
import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where runs are stored, and how they are printed. */
final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), json or jmh-json.")
  private @Nullable String format;

  @Option(
      names = "--results",
      paramLabel = "DIR",
      description = "The folder of run files (default: results).")
  private @Nullable String results;

  Format format(Settings settings) {
    return settings.one("format", format, Format::named).orElse(Format.TEXT);
  }

  RunFiles runFiles(Settings settings) {
    return new RunFiles(Path.of(settings.one("results", results, name -> name).orElse("results")));
  }

  /** Failures are repeated on standard error where the format is not for people. */
  static void print(Run run, Format format) {
    Main.OUT.print(format.render(run));
    if (format != Format.TEXT) Main.ERR.print(Failures.render(run.results()));
  }
}
