package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Drift;
import dev.swiftmark.harness.compare.Outcome;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Judges a night against the one before, which finds a step, and against a pinned one, which finds
 * a slow climb.
 *
 * @param pinned the runs that swiftmark.toml names, of which the one in the night's lane counts
 */
record Gate(
    RunFiles files, List<Run> pinned, Thresholds thresholds, Budgets budgets, Console console) {
  /** By title. Empty on the first night. */
  Map<String, Outcome> judge(Run night) throws IOException {
    List<Path> earlier = new ArrayList<>(files.list());
    earlier.removeIf(file -> file.getFileName().toString().compareTo(night.id()) >= 0);
    Optional<Run> named =
        pinned.stream().filter(run -> run.lane().equals(night.lane())).findFirst();
    Optional<Run> baseline = named.isPresent() ? named : firstLike(night, earlier);
    Collections.reverse(earlier);
    Optional<Run> previous = firstLike(night, earlier);
    Map<String, Outcome> outcomes = new LinkedHashMap<>();
    if (previous.isPresent())
      outcomes.put("Against the previous run", outcome(previous.get(), night, budgets));
    if (baseline.isPresent() && !baseline.map(Run::id).equals(previous.map(Run::id))) {
      outcomes.put(
          named.isPresent()
              ? "Against the pinned run"
              : "Against the first run (`baseline` in swiftmark.toml pins another)",
          outcome(baseline.get(), night, previous.isEmpty() ? budgets : new Budgets(List.of())));
    }
    return outcomes;
  }

  /**
   * The folder can also hold runs made by hand, of other things. A night shares most of its cells.
   */
  private Optional<Run> firstLike(Run night, List<Path> candidates) throws IOException {
    Set<List<String>> cells = cellsOf(night);
    for (Path file : candidates) {
      try {
        Run run = RunFiles.read(file);
        Set<List<String>> others = cellsOf(run);
        long shared = others.stream().filter(cells::contains).count();
        boolean alike =
            2 * shared > Math.min(cells.size(), others.size()) && 4 * shared > cells.size();
        if (alike && run.complete() && run.shard() == null && run.lane().equals(night.lane()))
          return Optional.of(run);
      } catch (UserError unreadable) {
        console.say("Passed over: " + unreadable.getMessage());
      }
    }
    return Optional.empty();
  }

  /** By program and not by block, since a program that fails has no blocks. */
  private static Set<List<String>> cellsOf(Run run) {
    return run.results().stream()
        .map(
            each ->
                List.of(
                    run.source().programOf(each.benchmark()).orElse(each.benchmark()),
                    each.toolchain(),
                    each.target(),
                    each.optimization()))
        .collect(Collectors.toSet());
  }

  /** A baseline that was set and is not used must not turn the gate off unseen. */
  Optional<String> doubt(Run night) {
    if (pinned.isEmpty() || pinned.stream().anyMatch(run -> run.lane().equals(night.lane())))
      return Optional.empty();
    return Optional.of(
        "No `baseline` has this run's --machine label. Add this run's id to them in swiftmark.toml,"
            + " or remove them.");
  }

  private Outcome outcome(Run base, Run night, Budgets limits) throws IOException {
    Judged judged = new StoredComparison(files, thresholds, console).of(base, night);
    return new Outcome(
        base.id(),
        night.id(),
        false,
        Drift.excusedIn(judged.comparisons(), base, night),
        limits.breaches(night.results()),
        false,
        List.of());
  }
}
