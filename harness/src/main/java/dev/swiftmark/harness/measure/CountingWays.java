package dev.swiftmark.harness.measure;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.build.Recipe;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The ways in which one setting can count at one level, and the one that the probe has chosen. */
final class CountingWays {
  /** Throws {@link NotMeasured} if the {@linkplain #current() current} way cannot be believed. */
  interface Trial {
    void run(boolean hasNext) throws IOException;
  }

  private final List<Recipe> ways;
  private final CompletableFuture<Recipe> chosen = new CompletableFuture<>();
  private volatile Recipe current;

  CountingWays(List<Recipe> ways) {
    this.ways = ways;
    current = ways.get(0);
    if (ways.size() == 1) chosen.complete(current);
  }

  /** The way that is on trial, and afterwards the one that was chosen. */
  Recipe current() {
    return current;
  }

  /** Begins work that would be wasted on a way that then fails its trial. */
  void onceChosen(Consumer<Recipe> work) {
    CompletableFuture<Void> unused = chosen.thenAccept(work);
  }

  /** Takes the first way that passes. Where none does, it throws what was wrong with each. */
  synchronized void choose(Trial trial) throws IOException {
    List<String> reasons = new ArrayList<>();
    for (int index = ways.indexOf(current); index < ways.size(); index++) {
      current = ways.get(index);
      try {
        trial.run(index + 1 < ways.size());
        chosen.complete(current);
        return;
      } catch (NotMeasured failure) {
        if (ways.size() == 1) throw failure;
        reasons.add("With " + current.countingMethod() + ": " + failure.reason());
      }
    }
    throw NotMeasured.blocked(String.join("\n", reasons));
  }
}
