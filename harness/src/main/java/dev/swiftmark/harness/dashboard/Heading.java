package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Run;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run without its results.
 *
 * @param number by which the site's data refers to it
 * @param time in milliseconds since 1970
 */
record Heading(
    int number,
    String id,
    long time,
    String lane,
    boolean complete,
    @Nullable String commit,
    List<String> machines,
    List<Compiler> toolchains) {
  record Compiler(String selector, String version, String fingerprint) {}

  static Heading of(int number, Run run) {
    return new Heading(
        number,
        run.id(),
        Instant.parse(run.startedAt()).toEpochMilli(),
        run.lane(),
        run.complete(),
        run.source().commit(),
        run.machines().stream().map(Machine::description).toList(),
        run.toolchains().stream()
            .map(each -> new Compiler(each.selector(), each.version(), each.fingerprint()))
            .toList());
  }

  /** Null if the run does not describe that toolchain. */
  @Nullable Compiler compiler(String selector) {
    for (Compiler each : toolchains) if (selector.equals(each.selector())) return each;
    return null;
  }
}
