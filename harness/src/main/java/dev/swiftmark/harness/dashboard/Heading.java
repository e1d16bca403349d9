package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.git.Remote;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the site says of a run, besides its results.
 *
 * @param number by which the site's data refers to it
 * @param file as {@code swiftmark compare} takes it
 * @param time in milliseconds since 1970
 * @param dirty whether the files are known to have differed from the commit
 * @param commitsPage as {@link Remote#rangePattern} gives it
 * @param reference the name of the toolchain that its timings have ratios to
 */
record Heading(
    int number,
    String id,
    String file,
    long time,
    String lane,
    boolean complete,
    boolean night,
    @Nullable String commit,
    boolean dirty,
    @Nullable String commitsPage,
    List<String> machines,
    List<ShownCompiler> toolchains,
    @Nullable String reference,
    boolean hasClaims) {
  static Heading of(int number, Run run, Path file) {
    return new Heading(
        number,
        run.id(),
        publicName(file),
        Instant.parse(run.startedAt()).toEpochMilli(),
        run.lane(),
        run.complete(),
        // One that lacks a shard is unfit as a base, but the gate has seen it and failed it.
        run.isNight() || run.gate() != null,
        run.source().commit(),
        Boolean.TRUE.equals(run.source().dirty()),
        // A run file can have been edited, so its address is checked as a remote's is.
        Optional.ofNullable(run.source().repository())
            .flatMap(Remote::parse)
            .map(Remote::rangePattern)
            .orElse(null),
        run.machines().stream().map(Machine::description).toList(),
        run.toolchains().stream().map(ShownCompiler::of).toList(),
        referenceOf(run),
        !run.claims().isEmpty());
  }

  private static @Nullable String referenceOf(Run run) {
    for (Result result : run.results()) {
      Result.Reference found = result.reference();
      if (found != null)
        return found.toolchain() + " (" + ShownCompiler.numberIn(found.version()) + ")";
    }
    return null;
  }

  /** The site is published, so it names no folder outside the project. */
  private static String publicName(Path file) {
    Path here = Path.of("").toAbsolutePath();
    Path whole = file.toAbsolutePath().normalize();
    return String.valueOf(whole.startsWith(here) ? here.relativize(whole) : file.getFileName());
  }

  /** Null if the run does not describe that toolchain. */
  @Nullable ShownCompiler compiler(String selector) {
    for (ShownCompiler each : toolchains) if (selector.equals(each.selector())) return each;
    return null;
  }
}
