package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.dashboard.Cause.Kind;
import dev.swiftmark.harness.dashboard.Cause.RowReference;
import dev.swiftmark.harness.dashboard.Finding.Judged;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Series;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lists all that counts against a run, each series once for each way in which it does. */
final class Findings {
  private final ShownRun shown;
  private final Onsets onsets;
  private final Map<String, Heading> runs;
  private final Map<Integer, Result> results = new HashMap<>();

  Findings(ShownRun shown, Onsets onsets, Map<String, Heading> runs) {
    this.shown = shown;
    this.onsets = onsets;
    this.runs = runs;
  }

  List<Finding> of(@Nullable Night gate) {
    List<Finding> all = new ArrayList<>();
    Set<Series> failing = new HashSet<>();
    for (Result result : shown.run().results()) {
      if (!result.failed()) continue;
      int series = shown.numberOf(result);
      failing.add(result.series().key());
      Span span = onsets.ofFailure(series, shown.heading());
      all.add(new Finding(Kind.FAILING, series, result, span, null, null));
    }
    if (gate == null) return all;

    for (Result result : shown.run().results()) results.put(shown.numberOf(result), result);
    Set<Integer> listed = new HashSet<>();
    for (Predicate<Comparison> counts :
        List.<Predicate<Comparison>>of(Comparison::gates, Comparison::undecided)) {
      for (Judged judged : verdictsOf(gate)) {
        Comparison each = judged.comparison();
        // The failure is the cause of what is missing, and is listed already.
        if (!counts.test(each) || (each.candidate() == null && isUnder(each.series(), failing)))
          continue;
        if (listed.add(shown.numberOf(each))) all.add(findingOf(judged));
      }
    }
    for (int i = 0; i < gate.overBudget().size(); i++) {
      int series = shown.numberOf(gate.overBudget().get(i).result());
      Result result = results.getOrDefault(series, gate.overBudget().get(i).result());
      all.add(new Finding(Kind.BUDGET, series, result, new Span(null, shown.heading()), null, i));
    }
    return all;
  }

  /** The nearest night comes first, as the gate stores it. */
  private static List<Judged> verdictsOf(Night gate) {
    List<Judged> all = new ArrayList<>();
    for (int number = 0; number < gate.checks().size(); number++) {
      Night.Check check = gate.checks().get(number);
      for (int row = 0; row < check.comparisons().size(); row++)
        all.add(new Judged(check, check.comparisons().get(row), new RowReference(number, row)));
    }
    return all;
  }

  private static boolean isUnder(Series series, Set<Series> programs) {
    String name = series.benchmark();
    for (int end = name.length(); end > 0; end = name.lastIndexOf('/', end - 1))
      if (programs.contains(series.of(name.substring(0, end), null).key())) return true;
    return false;
  }

  private Finding findingOf(Judged judged) {
    Comparison each = judged.comparison();
    int series = shown.numberOf(each);
    Result result = results.get(series);
    String base = judged.check().base();
    Span whole = new Span(runs.get(base), shown.heading());
    if (!each.gates()) return new Finding(Kind.UNDECIDED, series, result, whole, judged, null);
    if (each.verdict() != Verdict.REGRESSED || result == null)
      return new Finding(Kind.MISSING, series, result, whole, judged, null);

    // What still fails against the baseline is traced to the night on which it rose.
    Onsets.Rise rise =
        onsets.ofRise(series, base).orElse(new Onsets.Rise(whole, each.sourceChanged()));
    Kind kind =
        rise.sourceChanged()
            ? Kind.SOURCE
            : rise.span().replaced(each.toolchain()).isPresent() ? Kind.COMPILER : Kind.UNEXPLAINED;
    return new Finding(kind, series, result, rise.span(), judged, null);
  }
}
