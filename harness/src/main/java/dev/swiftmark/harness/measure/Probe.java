package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.Support;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Checks a counter against a program with known counts, once for each toolchain, target and
 * optimization level. Where one way of counting fails, it tries the target's next.
 */
public final class Probe {
  private static final Pattern EXPECTATION = Pattern.compile("([a-z-]+)=(\\d+)");
  private static final long SPIN_INSTRUCTIONS = 2_000_000;
  private static final String WHOLE_PROGRAM = "at exit";

  private final Workbench workbench;
  private final Map<Cell.Id, Future<Optional<String>>> verdicts = new ConcurrentHashMap<>();

  Probe(Workbench workbench) {
    // The user's time limit is for the user's programs.
    this.workbench = workbench.within(Duration.ofSeconds(30));
  }

  Future<Optional<String>> start(Cell cell) {
    Cell probe = probeFor(cell, Support.probe());
    return verdicts.computeIfAbsent(
        probe.id(), key -> Threads.UNBOUNDED.submit(() -> check(probe)));
  }

  /** The Embedded runtime is compiled with the program, so each level has a runtime of its own. */
  private static Cell probeFor(Cell cell, Sources probe) {
    Cell own = cell.withOwn(probe);
    return own.building(own.benchmark(), cell.level(), own.flags());
  }

  public void requireTrust(Cell cell) throws IOException {
    Optional<String> doubt = Threads.await(start(cell));
    if (doubt.isPresent()) throw NotMeasured.blocked(doubt.get());
  }

  /** Returns why no way of counting can be believed. */
  private Optional<String> check(Cell cell) throws IOException {
    try {
      workbench.builds().counting(cell).choose(hasNext -> checkCurrentWay(cell, hasNext));
      return Optional.empty();
    } catch (NotMeasured failure) {
      return Optional.of(
          "The counter failed its check on "
              + cell.toolchain().name()
              + "; try another --toolchain. "
              + failure.reason());
    }
  }

  /** A verdict is kept beside the probe, whose key covers the toolchain and the counter. */
  private void checkCurrentWay(Cell cell, boolean hasNext) throws IOException {
    Path program = workbench.builds().program(cell, Variant.COUNTED);
    boolean isEmbedded = workbench.builds().recipe(cell).compilation().isEmbedded();
    List<Sources> parts = isEmbedded ? Support.embeddedProbeParts() : List.of();
    String runner =
        new Digest()
            .add(workbench.launcher(cell).start(Path.of(""), Task.LIST, List.of()).words())
            .add(workbench.engineVersion(cell))
            .add(parts.stream().map(Sources::hash).toList())
            .finish();
    Path passed = program.resolveSibling("passed-" + runner);
    Path failed = program.resolveSibling("failed-" + runner);
    if (Files.exists(passed)) return;
    if (Files.exists(failed)) throw new NotMeasured(Status.UNSUPPORTED, Files.readString(failed));
    try {
      run(cell, cell.runner().countsInstructions());
      for (Sources part : parts)
        if (isAccepted(cell.withOwn(part))) run(probeFor(cell, part), false);
      Files.write(passed, new byte[0]);
    } catch (NotMeasured failure) {
      // The last way gets another chance in each command, and so does one that was only slow.
      if (hasNext && failure.status() != Status.TIMEOUT)
        Files.writeString(failed, failure.reason());
      throw failure;
    }
  }

  /** Only the compiler knows whether it has a feature. Any other failure is the probe's. */
  private boolean isAccepted(Cell part) throws IOException {
    try {
      workbench.builds().program(part, Variant.PLAIN);
      return true;
    } catch (NotMeasured failure) {
      if (failure.status() == Status.UNSUPPORTED) return false;
      throw failure;
    }
  }

  private void run(Cell cell, boolean checksTheClock) throws IOException {
    Execution whole = workbench.runOnce(cell, Variant.COUNTED, Task.LIST, "in the probe");
    whole.require("block", "The probe reported no checks.");
    if (checksTheClock) verifyClock(whole);
    for (Block block : Block.listedIn(whole)) {
      String name = block.name();
      verify(
          name,
          Counts.of(
              name.startsWith(WHOLE_PROGRAM)
                  ? whole
                  : workbench.runOnce(
                      cell, Variant.COUNTED, Task.count(block, 1), "in the probe")));
    }
  }

  private static void verifyClock(Execution whole) {
    long found = whole.require("spin", "The probe did not check the instruction count.").number(0);
    if (found != SPIN_INSTRUCTIONS)
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "For a loop of " + SPIN_INSTRUCTIONS + " instructions it gave " + found + ".");
  }

  private static void verify(String expectations, Counts counts) {
    String subject = expectations.replaceFirst(":.*", "");
    for (MatchResult expected : EXPECTATION.matcher(expectations).results().toList()) {
      double found = counts.of(Metric.named(expected.group(1)));
      if (found == Double.parseDouble(expected.group(2))) continue;
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "For '%s' it gave %s=%d, not %s."
              .formatted(subject, expected.group(1), (long) found, expected.group(2)));
    }
    Optional<String> imbalance = counts.imbalance();
    if (imbalance.isPresent())
      throw new NotMeasured(Status.UNSUPPORTED, "For '" + subject + "' " + imbalance.get());
  }
}
