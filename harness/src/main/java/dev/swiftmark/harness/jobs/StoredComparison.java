package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Compares two runs that were made at different times. */
record StoredComparison(RunFiles files, Rules rules, Console console) {
  Compared of(Side base, Run before, Side candidate, Run after) throws IOException {
    if (!before.complete()) {
      throw new UserError(
          "The base, "
              + base.given()
              + ", was interrupted and is unfit as a baseline. Name a complete run.");
    }
    if (before.shard() != null && !before.shard().equals(after.shard()))
      throw new UserError(
          "The base, %s, is only shard %s of a run. Join the shards with `swiftmark merge`."
              .formatted(base.given(), before.shard()));
    if (!after.complete()) console.say("The candidate is incomplete, so it may lack results.");
    Pairing pairing =
        Pairing.ofStored(before, after, Side.dimensions(base, candidate), rules.renames());
    for (Run run : List.of(before, after)) {
      if (Pairing.isAmbiguous(run.results(), pairing.compared()))
        throw new UserError(
            "The run "
                + run.id()
                + " has several results for one series of the other side. Compare runs of the same"
                + " matrix.");
    }
    Path beside =
        base.kind() == Side.Kind.RUN
            ? files.find(base.value()).toAbsolutePath().resolveSibling("")
            : files.folder();
    History history = History.upTo(before, after, List.of(files, new RunFiles(beside)), console);
    return new Compared(
        before,
        after,
        new Judge(before, after, pairing, rules.thresholds(), new Judge.Apart(history))
            .comparisons(),
        List.of());
  }
}
