package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.report.Failures;
import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where runs are stored, and how they are printed. */
final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "text (the default), json or markdown; for a run also jmh, jmh-json, csv, bmf or"
              + " github-benchmark; for explain also folded or html; for compare also html.")
  private @Nullable String format;

  @Mixin private ResultsOption results;

  Settings addTo(Settings settings) {
    return results.addTo(settings).typed("format", format);
  }

  static Format format(Settings settings) {
    return settings.one("format", Format::named).orElse(Format.TEXT);
  }

  /**
   * For a command with formats of its own. One that swiftmark.toml names for runs alone is passed
   * over.
   */
  String format(Settings settings, List<String> valid) {
    return format(format, settings, valid);
  }

  static String format(@Nullable String typed, Settings settings, List<String> valid) {
    if (typed != null) return UserError.pick("format", typed, valid, name -> name);
    return settings
        .one("format", name -> name.toLowerCase(Locale.ROOT))
        .filter(valid::contains)
        .orElse(valid.get(0));
  }

  /** Failures are repeated on standard error where the format is not for people. */
  static void print(Run run, Format format) {
    Main.OUT.print(format.render(run, Main.PAINT));
    if (format.isForPeople()) return;
    if (!run.complete()) Main.ERR.println(Failures.INCOMPLETE);
    Main.ERR.print(Failures.render(run.results()));
  }
}
