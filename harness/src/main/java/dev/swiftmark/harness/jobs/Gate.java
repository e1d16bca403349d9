package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Comparison;
import dev.swiftmark.harness.compare.Coverage;
import dev.swiftmark.harness.compare.Drift;
import dev.swiftmark.harness.compare.Outcome;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.compare.Verdict;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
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
  private static final Budgets NO_BUDGETS = new Budgets(List.of());

  /** By title. Empty on the first night. */
  Map<String, Outcome> judge(Run night) throws IOException {
    List<Path> earlier = new ArrayList<>(files.list());
    earlier.removeIf(file -> file.getFileName().toString().compareTo(night.id()) >= 0);
    List<Path> newestFirst = new ArrayList<>(earlier);
    Collections.reverse(newestFirst);
    Optional<Run> named =
        pinned.stream().filter(run -> run.lane().equals(night.lane())).findFirst();
    Optional<Run> baseline = named.isPresent() ? named : nextLike(night, earlier.iterator());
    Optional<Run> previous = nextLike(night, newestFirst.iterator());

    Map<String, Outcome> outcomes = new LinkedHashMap<>();
    if (previous.isPresent())
      outcomes.put("Against the previous run", outcome(previous.get(), night, budgets));
    if (baseline.isEmpty() || baseline.map(Run::id).equals(previous.map(Run::id))) return outcomes;
    Outcome whole = outcome(baseline.get(), night, previous.isEmpty() ? budgets : NO_BUDGETS);
    outcomes.put(
        named.isPresent()
            ? "Against the pinned run"
            : "Against the first run (a baseline in swiftmark.toml pins another)",
        whole);

    earlier.removeIf(file -> RunFiles.idOf(file).compareTo(whole.base()) <= 0);
    List<Comparison> added =
        previous.isEmpty()
            ? List.of()
            : sinceTheirFirstRun(whole, previous.get(), night, earlier.iterator());
    if (!added.isEmpty())
      outcomes.put(
          "What was added since then",
          new Outcome(
              "the first run with each", night.id(), false, added, List.of(), false, List.of()));
    return outcomes;
  }

  /** What the baseline lacks could otherwise climb for ever. */
  private List<Comparison> sinceTheirFirstRun(
      Outcome whole, Run previous, Run night, Iterator<Path> later) throws IOException {
    Set<List<Object>> waiting = seriesOf(previous);
    waiting.retainAll(
        whole.comparisons().stream()
            .filter(each -> each.verdict() == Verdict.NEW)
            .map(Comparison::series)
            .collect(Collectors.toSet()));
    List<Comparison> found = new ArrayList<>();
    while (!waiting.isEmpty()) {
      Optional<Run> first = nextLike(night, later).filter(run -> !run.id().equals(previous.id()));
      if (first.isEmpty()) break;
      Set<List<Object>> present = seriesOf(first.get());
      present.retainAll(waiting);
      if (!waiting.removeAll(present)) continue;
      outcome(first.get(), night, NO_BUDGETS).comparisons().stream()
          .filter(each -> present.contains(each.series()) && each.verdict().isCompared())
          .forEach(found::add);
    }
    return found;
  }

  private static Set<List<Object>> seriesOf(Run run) {
    return run.results().stream()
        .filter(Result::measured)
        .map(Result::series)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private Optional<Run> nextLike(Run night, Iterator<Path> candidates) throws IOException {
    Coverage tonight = Coverage.of(night);
    while (candidates.hasNext()) {
      try {
        Run run = RunFiles.read(candidates.next());
        if (run.complete()
            && run.shard() == null
            && run.lane().equals(night.lane())
            && tonight.follows(Coverage.of(run))) return Optional.of(run);
      } catch (UserError unreadable) {
        console.say("Passed over: " + unreadable.getMessage());
      }
    }
    return Optional.empty();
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
