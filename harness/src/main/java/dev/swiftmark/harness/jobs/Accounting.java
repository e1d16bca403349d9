package dev.swiftmark.harness.jobs;

import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.compare.AccountRows;
import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.jobs.Rebuilding.Batch;
import dev.swiftmark.harness.jobs.Rebuilding.Pair;
import dev.swiftmark.harness.results.Account;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the lines and symbols behind a night's regressions. It has no part in the outcome. */
final class Accounting {
  /** A new compiler can hurt every cell, and each takes several builds of both sides. */
  private static final int MOST_CELLS = 12;

  /** The share by which a rise that is measured again can differ, and still be the same rise. */
  private static final double LEEWAY = 0.1;

  /** A cell of tonight, against one earlier night. */
  private record Subject(String base, String program, Configuration configuration) {
    static Subject of(NightGate.Trial trial, Series series) {
      return new Subject(trial.base().id(), series.program(), series.configuration());
    }
  }

  private final Rebuilding rebuilding;
  private final Console console;

  Accounting(Workspace workspace, Settings settings, Measurement tonight) {
    rebuilding = new Rebuilding(workspace, settings, tonight);
    console = workspace.console();
  }

  List<Account> of(Run night, List<NightGate.Trial> trials) throws IOException {
    Map<Series, Subject> chosen = chosen(trials);
    List<Account> accounts = new ArrayList<>();
    for (NightGate.Trial trial : trials) {
      Predicate<Comparison> isChosen =
          each -> Subject.of(trial, each.series()).equals(chosen.get(each.series()));
      // A count does not record the data that it read. Where the source is the same, the data is
      // taken to be so too, which needs no commit, and the size of the rise shows whether it was.
      Map<Batch, List<Pair>> batches = new LinkedHashMap<>();
      Rebuilding.batches(night, trial, isChosen)
          .forEach(
              (batch, pairs) ->
                  batches
                      .computeIfAbsent(
                          batch.withSameData(batch.sameSource()), unused -> new ArrayList<>())
                      .addAll(pairs));
      for (Map.Entry<Batch, List<Pair>> batch : batches.entrySet())
        accounts.addAll(of(trial.base(), night, batch.getKey(), batch.getValue()));
    }
    return accounts;
  }

  /**
   * Each series is taken against the first night that it fails against, which is the nearest. Every
   * program gets one cell before any gets a second.
   */
  private static Map<Series, Subject> chosen(List<NightGate.Trial> trials) {
    Map<Series, Subject> subjects = new LinkedHashMap<>();
    for (NightGate.Trial trial : trials)
      trial.comparisons().stream()
          .filter(each -> each.gates() && each.verdict() == Verdict.REGRESSED)
          .filter(each -> !each.metric().isTiming())
          .sorted(Comparator.comparingDouble(Comparison::magnitude).reversed())
          .forEach(each -> subjects.putIfAbsent(each.series(), Subject.of(trial, each.series())));
    Map<String, Integer> cellsOfProgram = new HashMap<>();
    Map<Subject, Integer> turns = new LinkedHashMap<>();
    for (Subject each : new LinkedHashSet<>(subjects.values()))
      turns.put(each, cellsOfProgram.merge(each.program(), 1, Integer::sum));
    Set<Subject> kept =
        turns.entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .limit(MOST_CELLS)
            .map(Map.Entry::getKey)
            .collect(toSet());
    subjects.values().retainAll(kept);
    return subjects;
  }

  private List<Account> of(Run base, Run night, Batch batch, List<Pair> pairs) throws IOException {
    console.say(
        "Finding the lines and symbols in which %s differs from the night %s."
            .formatted(Rebuilding.programsOf(pairs), base.id()));
    try {
      Compared again = rebuilding.measure(base, night, batch, pairs, true);
      return pairs.stream().map(pair -> accountOf(pair, base, again)).toList();
    } catch (UserError impossible) {
      String why = "The earlier night cannot be built again. " + impossible.getMessage();
      return pairs.stream()
          .map(pair -> Account.lacking(pair.after().series(), base.id(), why))
          .toList();
    }
  }

  private static Account accountOf(Pair pair, Run base, Compared again) {
    Series series = pair.after().series();
    if (!risesAsItDid(pair, again))
      return Account.lacking(
          series, base.id(), "Built again, the two programs do not differ as the two nights did.");
    Optional<Change> change =
        again.changes().stream()
            .filter(each -> each.difference().series(series.metric()).key().equals(series.key()))
            .findFirst();
    List<Account.Row> rows =
        change.map(found -> AccountRows.of(found, series.metric())).orElse(List.of());
    if (!rows.isEmpty()) return new Account(series, base.id(), rows, null);
    return Account.lacking(
        series,
        base.id(),
        change
            .flatMap(found -> found.difference().gaps().stream().findFirst())
            .map(Explanation.Gap::reason)
            .orElse("No line or symbol could be found for it on this target."));
  }

  /** The earlier commit may not hold what ran, and its lines would then explain something else. */
  private static boolean risesAsItDid(Pair pair, Compared again) {
    double stored = riseOf(pair.stored());
    return again.comparisons().stream()
        .filter(each -> each.series().key().equals(pair.after().series().key()))
        .anyMatch(each -> Math.abs(riseOf(each) - stored) <= LEEWAY * Math.abs(stored));
  }

  /** It is no number where a side lacks its figure. */
  private static double riseOf(Comparison each) {
    Double before = each.base();
    Double after = each.candidate();
    return before == null || after == null ? Double.NaN : after - before;
  }
}
