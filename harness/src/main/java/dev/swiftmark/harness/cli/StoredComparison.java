package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.compare.Dimension;
import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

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

    // Two runs of one toolchain each are a comparison of those toolchains.
    if (Stream.of(before, after)
        .allMatch(run -> run.results().stream().map(Result::toolchain).distinct().count() == 1))
      compared.add(Dimension.TOOLCHAIN);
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
            new Judge.Apart(sampled ? history(beside, before, after) : new History()));
    return new Judged(before, after, judge.comparisons(), List.of());
  }

  /**
   * The runs up to the base, in the results folder and beside the base. Later ones hold the change
   * in question.
   */
  private History history(Path beside, Run before, Run after) throws IOException {
    SortedMap<String, Path> byId = new TreeMap<>();
    for (RunFiles folder : List.of(files, new RunFiles(beside))) {
      folder
          .list()
          .forEach(file -> byId.put(file.getFileName().toString().replace(".json", ""), file));
    }
    byId.remove(after.id());
    List<Path> earlier = List.copyOf(byId.headMap(before.id()).values());
    History history = new History();
    for (Path file :
        earlier.subList(Math.max(0, earlier.size() - History.MOST_RUNS), earlier.size())) {
      try {
        history.add(RunFiles.read(file));
      } catch (UserError unreadable) {
        console.say("Left out of the history: " + unreadable.getMessage());
      }
    }
    history.add(before);
    return history;
  }
}
