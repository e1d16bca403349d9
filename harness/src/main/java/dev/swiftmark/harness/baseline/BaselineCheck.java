package dev.swiftmark.harness.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The verdicts on what was measured, against a baseline.
 *
 * @param base the entries that were judged, as a run
 * @param notes say what was not judged
 */
public record BaselineCheck(Run base, List<Comparison> comparisons, List<String> notes) {
  public static BaselineCheck of(Baseline stored, Survey survey, Rules rules) {
    Baseline baseline = stored.renamed(rules.renames(), survey.names());
    Map<Entry.Key, Entry> byKey =
        baseline.entries().stream().collect(toMap(Entry::key, entry -> entry));
    List<Result> bases = new ArrayList<>();
    Map<Setup, Integer> unchecked = new LinkedHashMap<>();
    for (Entry entry : baseline.entries()) {
      List<Configuration> owing = survey.owing(entry);
      owing.forEach(configuration -> bases.add(entry.as(configuration)));
      if (owing.isEmpty()) unchecked.merge(entry.setup(), 1, Integer::sum);
    }
    Map<String, List<Entry>> byName =
        baseline.entries().stream().collect(groupingBy(Entry::benchmark));
    Function<InSeries, Optional<Entry>> sibling = result -> siblingOf(survey.keyOf(result), byName);

    List<Result> candidates = new ArrayList<>();
    for (Result result : survey.run().results()) {
      if (byKey.containsKey(survey.keyOf(result))) candidates.add(owed(result));
      else if (isWorthAVerdict(result) || sibling.apply(result).isPresent()) candidates.add(result);
    }
    Run base = survey.run().withResults(bases);
    Run candidate = survey.run().withResults(candidates);
    Pairing pairing =
        new Pairing(Set.of(), new Renames(Map.of(), rules.renames().removed()), bases, candidates);
    List<Comparison> comparisons = new ArrayList<>();
    for (Comparison each :
        new Judge(base, candidate, pairing, rules.thresholds(), new Judge.Apart(new History()))
            .comparisons()) {
      boolean hasNoEntry = each.base() == null && each.verdict() != Verdict.MISSING;
      Optional<Entry> other = hasNoEntry ? sibling.apply(each) : Optional.empty();
      comparisons.add(other.map(entry -> againstAnother(each, entry, survey, rules)).orElse(each));
    }
    List<String> notes = new ArrayList<>();
    unchecked.forEach(
        (setup, count) ->
            notes.add("Not checked: %d of the figures for %s.".formatted(count, setup)));
    return new BaselineCheck(base, comparisons, notes);
  }

  /** What an update would leave out is not new either. */
  private static boolean isWorthAVerdict(Result result) {
    return result.measured() ? Recorded.of(result).isSteady() : result.failed() || result.blocked();
  }

  /** Instructions that nobody named may be absent from a comparison, but a baseline names them. */
  private static Result owed(Result result) {
    if (result.metric() != Metric.INSTRUCTIONS || result.measured() || result.failed())
      return result;
    return Result.of(
        result.series(),
        result.unit(),
        NotMeasured.blocked(requireNonNull(result.reason())),
        result.machine());
  }

  /** The same figure of the same target, as another compiler or other options gave it. */
  private static Optional<Entry> siblingOf(Entry.Key key, Map<String, List<Entry>> byName) {
    return byName.getOrDefault(key.benchmark(), List.of()).stream()
        .filter(entry -> entry.metric() == key.metric())
        .filter(entry -> entry.setup().isFor(key.setup().target(), key.setup().level()))
        .min(Comparator.comparingInt(entry -> entry.setup().unlike(key.setup()).length()));
  }

  private static Comparison againstAnother(
      Comparison alone, Entry other, Survey survey, Rules rules) {
    Setup now = survey.keyOf(alone).setup();
    return alone.notComparable(
        Figure.counted(other.figure().runs()).score(),
        rules.thresholds().of(alone.series(), alone.unit(), false).gates(),
        "The baseline has it with %s, and this is with %s."
            .formatted(other.setup().unlike(now), now.unlike(other.setup())));
  }
}
