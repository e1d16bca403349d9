package dev.swiftmark.harness.compare;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.results.Breach;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Judges a night against the one before, which finds a step, and against a baseline, which finds a
 * slow climb. It reads stored runs and measures nothing.
 */
public final class NightGate {
  /**
   * An earlier night, and the verdicts that tonight gets against it.
   *
   * @param judge the one that gave them
   */
  public record Trial(Night.Against against, Run base, Judge judge, List<Comparison> comparisons) {}

  private final RunFiles files;
  private final List<Run> pinned;
  private final Rules rules;
  private final Console console;

  /** Why each file that a search met could not be read, by the id of its run. */
  private final SortedMap<String, String> unreadable = new TreeMap<>();

  /**
   * For the nights in a folder.
   *
   * @param pinned the runs that swiftmark.toml names, of which the one in the night's lane counts
   */
  public NightGate(RunFiles files, List<Run> pinned, Rules rules, Console console) {
    this.files = files;
    this.pinned = pinned;
    this.rules = rules;
    this.console = console;
  }

  /**
   * Says what a night's trials, its budgets and its own failures come to.
   *
   * @param otherFaults what the caller has found to fail the night
   */
  public Night judge(Run night, List<Trial> trials, List<String> otherFaults, List<String> notes) {
    List<String> faults = new ArrayList<>(otherFaults);
    if (!night.complete()) faults.add("The run is incomplete.");
    if (night.results().stream().noneMatch(Result::measured)) faults.add("Nothing was measured.");
    if (night.results().stream().anyMatch(Result::failed)) faults.add("Some cells fail.");
    // A baseline that was set and is not used must not turn the gate off unseen.
    if (!pinned.isEmpty() && pinnedFor(night).isEmpty())
      faults.add(
          "No `baseline` has this run's --machine label. Add this run's id to them in"
              + " swiftmark.toml, or remove them.");

    List<Breach> breaches = rules.budgets().breaches(night.results());
    List<String> doubts = rules.budgets().inDoubt(night.results());
    List<Comparison> all = trials.stream().flatMap(trial -> trial.comparisons().stream()).toList();
    List<Night.Check> checks =
        trials.stream()
            .map(
                trial ->
                    new Night.Check(
                        trial.against(),
                        trial.base().id(),
                        Gate.of(trial.comparisons(), false),
                        trial.comparisons(),
                        0,
                        DecidingCommand.forStored(trial.base(), night, trial.comparisons())
                            .orElse(null)))
            .toList();
    SortedMap<String, String> passedOver = unreadable.headMap(night.id());
    String lastBase =
        trials.stream().map(trial -> trial.base().id()).max(Comparator.naturalOrder()).orElse("");
    // A file that is newer than every base may be the night that this one should be judged against.
    boolean baseInDoubt = !passedOver.isEmpty() && passedOver.lastKey().compareTo(lastBase) > 0;
    return new Night(
        Gate.withBudgetsInDoubt(
            doubts, Gate.ofNight(all, !faults.isEmpty() || !breaches.isEmpty(), baseInDoubt)),
        checks,
        breaches,
        faults,
        Stream.of(doubts, notes, passedOver.values()).flatMap(Collection::stream).toList(),
        List.of());
  }

  /** Each series meets the last night that has it, and its baseline. Empty on the first night. */
  public List<Trial> trials(Run night) throws IOException {
    SortedMap<String, Path> byId = new TreeMap<>();
    files.list().forEach(file -> byId.put(RunFiles.idOf(file), file));
    SortedMap<String, Path> earlier = byId.headMap(night.id());
    List<Path> newestFirst = new ArrayList<>(earlier.values());
    Collections.reverse(newestFirst);

    List<Trial> trials = new ArrayList<>();
    Iterator<Path> back = newestFirst.iterator();
    Optional<Run> previous = nextSharing(night, back);
    // Where nothing is shared, all that the last night had is missing, which must not go unseen.
    if (previous.isEmpty()) previous = next(night, newestFirst.iterator());
    Set<Series> unmet = measuredIn(night);
    if (previous.isPresent()) {
      trials.add(trial(Night.Against.PREVIOUS, previous.get(), night));
      unmet.removeAll(metIn(trials.get(0)));
      int depth = newestFirst.indexOf(earlier.get(previous.get().id())) + 1;
      List<Path> recent =
          newestFirst.subList(depth, Math.min(newestFirst.size(), depth + History.MOST_RUNS));
      trials.addAll(firstMeetings(Night.Against.LAST_WITH_IT, night, unmet, recent.iterator()));
    }

    Optional<Run> named = pinnedFor(night);
    Optional<Run> baseline =
        named.isPresent() ? named : nextSharing(night, earlier.values().iterator());
    if (baseline.isEmpty() || baseline.map(Run::id).equals(previous.map(Run::id))) return trials;
    Trial whole =
        trial(
            named.isPresent() ? Night.Against.PINNED : Night.Against.FIRST, baseline.get(), night);
    trials.removeIf(trial -> trial.base().id().equals(whole.base().id()));
    trials.add(whole);

    // What the baseline lacks could otherwise climb for ever.
    Set<Series> added = measuredIn(night);
    added.removeAll(unmet);
    added.removeAll(metIn(whole));
    String last = previous.map(Run::id).orElse("");
    Iterator<Path> between =
        earlier.entrySet().stream()
            .filter(
                each ->
                    each.getKey().compareTo(whole.base().id()) > 0
                        && each.getKey().compareTo(last) < 0)
            .map(Map.Entry::getValue)
            .iterator();
    trials.addAll(firstMeetings(Night.Against.FIRST_WITH_IT, night, added, between));
    return trials;
  }

  /** Sets each waiting series against the first night that has it, and removes it from the set. */
  private List<Trial> firstMeetings(
      Night.Against against, Run night, Set<Series> waiting, Iterator<Path> nights)
      throws IOException {
    List<Trial> trials = new ArrayList<>();
    while (!waiting.isEmpty()) {
      Optional<Run> base = next(night, nights);
      if (base.isEmpty()) break;
      Set<Series> met = shared(base.get(), night, Result::measured);
      met.retainAll(waiting);
      if (!waiting.removeAll(met)) continue;
      Trial whole = trial(against, base.get(), night);
      trials.add(
          new Trial(
              against,
              whole.base(),
              whole.judge(),
              whole.comparisons().stream().filter(each -> met.contains(each.series())).toList()));
    }
    return trials;
  }

  private Trial trial(Night.Against against, Run base, Run night) throws IOException {
    History history = History.upTo(base, night, List.of(files), Console.silent());
    // What could not be measured on that night is new, and another trial finds a night that has it.
    Run taken =
        base.withResults(base.results().stream().filter(result -> !result.blocked()).toList());
    Judge judge =
        new Judge(taken, night, pairing(base, night), rules.thresholds(), new Judge.Apart(history));
    return new Trial(against, base, judge, judge.comparisons());
  }

  private Pairing pairing(Run base, Run night) {
    return Pairing.ofStored(base, night, Set.of(), rules.renames());
  }

  private Set<Series> metIn(Trial trial) {
    return trial.comparisons().stream()
        .map(Comparison::series)
        .filter(series -> trial.judge().baseOf(series).filter(Result::measured).isPresent())
        .collect(toSet());
  }

  private static Set<Series> measuredIn(Run run) {
    return run.results().stream()
        .filter(Result::measured)
        .map(Result::series)
        .collect(toCollection(HashSet::new));
  }

  /** Tonight's series that the base has a result of that kind for. */
  private Set<Series> shared(Run base, Run night, Predicate<Result> kind) {
    Pairing pairing = pairing(base, night);
    Set<Series> keys =
        base.results().stream()
            .filter(kind)
            .map(result -> pairing.keyOfBase(result.series()))
            .collect(toSet());
    return night.results().stream()
        .map(Result::series)
        .filter(series -> keys.contains(pairing.keyOfCandidate(series)))
        .collect(toCollection(HashSet::new));
  }

  private Optional<Run> pinnedFor(Run night) {
    return pinned.stream().filter(run -> run.lane().equals(night.lane())).findFirst();
  }

  /** A folder can also hold the nights of another job, which share nothing with this one. */
  private Optional<Run> nextSharing(Run night, Iterator<Path> nights) throws IOException {
    Optional<Run> run = next(night, nights);
    while (run.isPresent() && shared(run.get(), night, any -> true).isEmpty())
      run = next(night, nights);
    return run;
  }

  private Optional<Run> next(Run night, Iterator<Path> nights) throws IOException {
    while (nights.hasNext()) {
      Path file = nights.next();
      try {
        Run run = RunFiles.read(file);
        if (run.isNight() && run.lane().equals(night.lane())) return Optional.of(run);
      } catch (UserError damaged) {
        // A night is published, and the folders of this machine are not.
        String why =
            "Passed over: "
                + damaged.getMessage().replace(file.toString(), file.getFileName().toString());
        if (unreadable.put(RunFiles.idOf(file), why) == null) console.say(why);
      }
    }
    return Optional.empty();
  }
}
