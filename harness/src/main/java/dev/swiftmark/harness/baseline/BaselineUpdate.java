package dev.swiftmark.harness.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.NameList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A baseline with what was measured just now in place of what it had.
 *
 * @param notes say what was left out, or kept as it was
 */
public record BaselineUpdate(
    Baseline baseline, int added, int changed, int removed, List<String> notes) {
  /**
   * Brings a baseline up to date.
   *
   * @param benchmarks what a later command is to measure, if it names nothing
   * @param prune whether to remove the entries that the command did not ask for, too
   */
  public static BaselineUpdate of(
      Baseline stored,
      Survey survey,
      Renames renames,
      Collection<String> benchmarks,
      boolean prune) {
    Baseline baseline = stored.renamed(renames, survey.names());
    // What fails to build cannot say which benchmarks it holds.
    boolean anyFailed = survey.run().results().stream().anyMatch(Result::failed);
    Map<Entry.Key, Entry> entries = new HashMap<>();
    Set<String> kept = new TreeSet<>();
    Set<String> otherCompilers = new TreeSet<>();
    for (Entry entry : baseline.entries()) {
      Result now = survey.results().get(entry.key());
      if (now != null && now.measured()) continue;
      if (renames.wasRemoved(entry.benchmark())) continue;
      boolean isOwed = !survey.owing(entry).isEmpty();
      boolean isHidden = survey.obstacleTo(entry).isPresent() || (anyFailed && (isOwed || prune));
      if (isHidden) kept.add(entry.benchmark() + ":" + entry.metric());
      else if (isOwed || prune) continue;
      else if (survey.run().toolchains().stream().noneMatch(entry.setup()::isBy))
        otherCompilers.add(entry.setup().compiler() + " for " + entry.setup().host());
      entries.put(entry.key(), entry);
    }

    Map<Entry.Key, Entry> before =
        baseline.entries().stream().collect(toMap(Entry::key, entry -> entry));
    Set<String> unsteady = new TreeSet<>();
    Map<String, Set<String>> lacking = new TreeMap<>();
    survey
        .results()
        .forEach(
            (key, result) -> {
              String name = result.benchmark() + ":" + result.metric();
              if (result.measured()) {
                Entry entry = Entry.of(key.setup(), result);
                Entry old = before.get(key);
                if (!entry.figure().isSteady()) unsteady.add(name);
                else entries.put(key, old != null && isTheSame(old, entry) ? old : entry);
              } else if (!result.failed()
                  && (result.blocked() || result.metric() == Metric.INSTRUCTIONS))
                lacking
                    .computeIfAbsent(requireNonNull(result.reason()), unused -> new TreeSet<>())
                    .add(name);
            });

    List<String> notes = new ArrayList<>();
    if (!unsteady.isEmpty())
      notes.add(
          "Left out, since the runs differ by more than 1%: " + NameList.some(unsteady) + ".");
    lacking.forEach(
        (reason, names) -> notes.add("Not measured: " + NameList.some(names) + ". " + reason));
    if (!kept.isEmpty())
      notes.add("Kept as they were, for want of a new figure: " + NameList.some(kept) + ".");
    if (!otherCompilers.isEmpty())
      notes.add(
          "It still has figures of "
              + NameList.some(otherCompilers)
              + ". --prune keeps only what is measured now.");
    return counted(stored, new Baseline(benchmarks, entries.values()), notes);
  }

  private static boolean isTheSame(Entry old, Entry now) {
    return old.program().equals(now.program())
        && old.method().equals(now.method())
        && old.figure().isLike(now.figure());
  }

  private static BaselineUpdate counted(Baseline before, Baseline after, List<String> notes) {
    Map<Entry.Key, Entry> old =
        before.entries().stream().collect(toMap(Entry::key, entry -> entry));
    int added = 0;
    int changed = 0;
    for (Entry entry : after.entries()) {
      Entry earlier = old.get(entry.key());
      if (earlier == null) added++;
      else if (!earlier.equals(entry)) changed++;
    }
    return new BaselineUpdate(after, added, changed, before.size() + added - after.size(), notes);
  }
}
