package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.FeatureSupport;
import dev.swiftmark.harness.results.FeatureSupport.Reach;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Takes each probe of a language feature as far as it goes: built, then run. */
public final class FeatureTrials {
  /** What stops a program that does nothing says nothing about a feature. */
  private static final Sources NOTHING = Sources.of("");

  private FeatureTrials() {}

  public static List<FeatureSupport> of(Plan plan, Equipment equipment) throws IOException {
    Workbench workbench = equipment.workbench(plan.timeout());
    try (MachineLock.Permit permit = equipment.lock().forWork();
        Console.Progress progress =
            equipment.console().items("Trying features", plan.cells().size())) {
      for (Cell cell : plan.cells()) workbench.fetchWhatItNeeds(cell, true);
      List<Callable<FeatureSupport>> trials = new ArrayList<>();
      for (Cell cell : plan.cells()) {
        trials.add(
            () -> {
              FeatureSupport found = attempt(cell, workbench);
              progress.advance(1);
              return found;
            });
      }
      // More trials than cores, since they wait for steps that they share.
      return Threads.all(3 * Threads.cores(), trials);
    }
  }

  private static FeatureSupport attempt(Cell cell, Workbench workbench) throws IOException {
    Reach ifItStops = Reach.NOT_TRIED;
    try {
      workbench.builds().program(cell.withOwn(NOTHING), Variant.PLAIN);
      ifItStops = Reach.DOES_NOT_BUILD;
      workbench.builds().program(cell, Variant.PLAIN);
      ifItStops = Reach.BUILDS;
      workbench.firstRun(cell);
      return found(cell, Reach.RUNS, null);
    } catch (NotMeasured stopped) {
      boolean ownFault =
          ifItStops == Reach.BUILDS
              && NotMeasured.isPossible(() -> workbench.firstRun(cell.withOwn(NOTHING)));
      return found(cell, ownFault ? Reach.FAILS_TO_RUN : ifItStops, withoutPath(stopped.reason()));
    }
  }

  private static FeatureSupport found(Cell cell, Reach outcome, @Nullable String reason) {
    return new FeatureSupport(
        cell.benchmark().name(),
        cell.target().id(),
        cell.toolchain().name(),
        cell.runner().id(),
        outcome,
        reason);
  }

  /** The table is published, and the log is on this machine. */
  private static String withoutPath(String reason) {
    return reason.replaceFirst("\nThe full log is in .*", "");
  }
}
