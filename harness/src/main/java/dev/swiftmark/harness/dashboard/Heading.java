package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Run;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run without its results.
 *
 * @param number by which the site's data refers to it
 * @param file as {@code swiftmark compare} takes it
 * @param time in milliseconds since 1970
 * @param dirty whether the files are known to have differed from the commit
 */
record Heading(
    int number,
    String id,
    String file,
    long time,
    String lane,
    boolean complete,
    @Nullable String commit,
    boolean dirty,
    List<String> machines,
    List<Compiler> toolchains) {
  record Compiler(String selector, String exactSelector, String version, String fingerprint) {}

  static Heading of(int number, Run run, Path file) {
    return new Heading(
        number,
        run.id(),
        publicName(file),
        Instant.parse(run.startedAt()).toEpochMilli(),
        run.lane(),
        run.complete(),
        run.source().commit(),
        Boolean.TRUE.equals(run.source().dirty()),
        run.machines().stream().map(Machine::description).toList(),
        run.toolchains().stream()
            .map(
                each ->
                    new Compiler(
                        each.selector(), each.exactSelector(), each.version(), each.fingerprint()))
            .toList());
  }

  /** The site is published, so it names no folder outside the project. */
  private static String publicName(Path file) {
    Path here = Path.of("").toAbsolutePath();
    Path whole = file.toAbsolutePath().normalize();
    return String.valueOf(whole.startsWith(here) ? here.relativize(whole) : file.getFileName());
  }

  /** Null if the run does not describe that toolchain. */
  @Nullable Compiler compiler(String selector) {
    for (Compiler each : toolchains) if (selector.equals(each.selector())) return each;
    return null;
  }
}
