package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.NameList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Says which programs a commit took from the working tree. One that nobody asked it to take may
 * well need an API that came later, and that is no failure of the commit's.
 *
 * @param askedFor whether the user wanted the working tree's on both sides
 */
record BorrowedPrograms(SidePlanner.Planned base, SidePlanner.Planned candidate, boolean askedFor) {
  private static final String TOO_NEW_FOR_THE_BASE =
      "The working tree's version of the benchmark fails on the base.";

  Compared settle(Compared found) {
    Set<String> failsOnBase = failing(found.base(), base);
    Set<String> tooNew = askedFor ? Set.of() : failsOnBase;
    // With nothing else to judge, the compiler's message is the answer.
    if (!Gate.comparedAnything(found.comparisons())) tooNew = Set.of();
    Set<String> forBoth = new TreeSet<>(failing(found.candidate(), candidate));
    forBoth.retainAll(tooNew);

    List<String> notes = new ArrayList<>();
    for (SidePlanner.Planned each : List.of(base, candidate)) {
      Set<String> ran = new TreeSet<>(each.borrowed());
      ran.removeAll(tooNew);
      if (!ran.isEmpty())
        notes.add(
            askedFor
                ? "%s was measured with the working tree's benchmarks."
                    .formatted(each.side().given())
                : "%s was measured with the working tree's %s."
                    .formatted(each.side().given(), NameList.some(ran)));
    }
    if (!tooNew.isEmpty())
      notes.add(
          "Not judged, for want of a figure from %s: %s."
              .formatted(base.side().given(), NameList.some(tooNew)));
    List<Comparison> comparisons = new ArrayList<>();
    boolean needsOwnBenchmarks = false;
    for (Comparison each : found.comparisons()) {
      String program = each.series().program();
      // A failure stands in for series that the program may never have.
      boolean standsIn =
          tooNew.contains(program)
              && each.candidate() == null
              && !each.gates()
              && !failed(found.candidate(), each);
      if (forBoth.contains(program) || standsIn) continue;
      // The base's own version may have had a figure, so to pass it as new could hide a regression.
      boolean isUnjudged =
          askedFor && failsOnBase.contains(program) && each.verdict() == Verdict.NEW;
      needsOwnBenchmarks |= isUnjudged;
      comparisons.add(isUnjudged ? each.notComparable(null, true, TOO_NEW_FOR_THE_BASE) : each);
    }
    return new Compared(
        without(tooNew, found.base()),
        without(forBoth, found.candidate()),
        comparisons,
        found.changes(),
        notes,
        needsOwnBenchmarks);
  }

  private static boolean failed(Run run, Comparison each) {
    return run.results().stream()
        .anyMatch(result -> result.failed() && result.series().equals(each.series()));
  }

  /** The borrowed programs that failed, and have no figure at all. */
  private static Set<String> failing(Run run, SidePlanner.Planned side) {
    Set<String> programs = new TreeSet<>();
    run.results().stream()
        .filter(Result::failed)
        .forEach(each -> programs.add(each.series().program()));
    run.results().stream()
        .filter(Result::measured)
        .forEach(each -> programs.remove(each.series().program()));
    programs.retainAll(side.borrowed());
    return programs;
  }

  private static Run without(Set<String> programs, Run run) {
    return run.withResults(
        run.results().stream()
            .filter(each -> !programs.contains(each.series().program()))
            .toList());
  }
}
