package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Dimension;
import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Compares two runs that were made at different times. */
record StoredComparison(RunFiles files, Thresholds thresholds, Console console) {
  Judged of(Side base, Run before, Side candidate, Run after) throws IOException {
    if (!before.complete()) {
      throw new UserError(
          "The base, "
              + base.given()
              + ", was interrupted and is unfit as a baseline. Name a complete run.");
    }
    Path beside =
        base.kind() == Side.Kind.RUN
            ? files.find(base.value()).toAbsolutePath().resolveSibling("")
            : files.folder();
    return of(before, after, Side.dimensions(base, candidate), beside);
  }

  /** Two runs of the results folder. */
  Judged of(Run before, Run after) throws IOException {
    return of(before, after, EnumSet.noneOf(Dimension.class), files.folder());
  }

  private Judged of(Run before, Run after, Set<Dimension> compared, Path beside)
      throws IOException {
    if (!after.complete()) console.say("The candidate is incomplete, so it may lack results.");

    compared.addAll(Dimension.implied(before, after));
    for (Run run : List.of(before, after)) {
      if (Dimension.isAmbiguous(run.results(), compared))
        throw new UserError(
            "The run "
                + run.id()
                + " has several results for one series of the other side. Compare runs of the same"
                + " matrix.");
    }
    boolean sampled = before.results().stream().anyMatch(result -> result.error() != null);
    Judge judge =
        new Judge(
            before,
            after,
            compared,
            thresholds,
            new Judge.Apart(
                sampled
                    ? History.upTo(before, after, List.of(files, new RunFiles(beside)), console)
                    : new History()));
    return new Judged(before, after, judge.comparisons(), List.of());
  }
}
