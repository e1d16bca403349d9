package dev.swiftmark.harness.explain;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.compare.Tolerance;
import dev.swiftmark.harness.measure.MachineLock;
import dev.swiftmark.harness.measure.PairedSampling;
import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.measure.Subject;
import dev.swiftmark.harness.measure.Workbench;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;

/** Says where the figures of a session come from, or where those of its two sides differ. */
public final class Explanations {
  private final Plan plan;
  private final Workbench workbench;
  private final Recorder recorder;
  private final MachineLock lock;
  private final Explainer explainer;

  public Explanations(Session session) {
    Session.Findings findings = session.findings();
    plan = findings.plan();
    workbench = findings.workbench();
    recorder = findings.recorder();
    lock = findings.lock();
    explainer = new Explainer(workbench, findings.counter(), findings.valgrind(), plan);
  }

  /**
   * Takes apart the time, the counts and the size of each cell. The metrics that were asked for
   * lead.
   */
  public List<Explanation> explain(List<Metric> asked) throws IOException {
    List<Explanation> explanations = new ArrayList<>();
    if (asked.contains(Metric.TIME))
      explanations.addAll(new TimeExplainer(workbench, lock).explain(plan));
    if (!asked.equals(List.of(Metric.TIME))) explanations.addAll(explainExactly(asked));
    return explanations;
  }

  private List<Explanation> explainExactly(List<Metric> asked) throws IOException {
    try (MachineLock.Permit permit = lock.forWork()) {
      List<Explanation> explanations = new ArrayList<>();
      // A profile is slow to take, so it is taken only on request.
      Optional<Predicate<String>> profiled =
          asked.contains(Metric.INSTRUCTIONS) ? Optional.of(name -> true) : Optional.empty();
      for (Explanation whole :
          explainWhole(asked, cell -> profiled).getOrDefault(Cell.Role.MEASURED, List.of()))
        explanations.add(explainer.readable(whole, Explainer.SYMBOLS_IN_AN_EXPLANATION));
      return explanations;
    }
  }

  /** The lines and symbols in which each candidate differs from its base. */
  public List<Change> changes(PairedSampling.Terms terms, List<Metric> asked) throws IOException {
    try (MachineLock.Permit permit = lock.forWork()) {
      Map<Cell.Id, Set<String>> changed =
          withOtherInstructions(terms, asked.contains(Metric.INSTRUCTIONS));
      Map<Cell.Role, List<Explanation>> sides =
          explainWhole(
              asked,
              cell -> Optional.ofNullable(changed.get(cell.id())).map(names -> names::contains));
      List<Change> changes = new ArrayList<>();
      for (Change whole :
          Change.among(
              sides.getOrDefault(Cell.Role.BASE, List.of()),
              sides.getOrDefault(Cell.Role.MEASURED, List.of()),
              terms::pairing))
        changes.add(
            new Change(
                explainer.readable(whole.difference(), Explainer.SYMBOLS_IN_A_CHANGE),
                whole.candidate()));
      return changes;
    }
  }

  /** Where the time of each candidate differs, unless the comparison has found it unchanged. */
  public List<Change> changesInTime(PairedSampling.Terms terms, List<Comparison> comparisons)
      throws IOException {
    Map<Series, Interval> timed = new HashMap<>();
    for (Comparison each : comparisons)
      if (each.found() != null
          && each.verdict().isCompared()
          && each.verdict() != Verdict.UNCHANGED) timed.put(each.series(), each.found());
    Map<Subject, TimeExplainer.Pair> pairs = new LinkedHashMap<>();
    for (List<Recorder.Entry> pair :
        terms.paired(times(Cell.Role.BASE), times(Cell.Role.MEASURED))) {
      Interval found = pair.size() < 2 ? null : timed.get(pair.get(1).series());
      if (found == null) continue;
      Subject candidate = pair.get(1).subject();
      pairs.putIfAbsent(candidate, new TimeExplainer.Pair(pair.get(0).subject(), candidate, found));
    }
    return new TimeExplainer(workbench, lock).changes(List.copyOf(pairs.values()));
  }

  private List<Recorder.Entry> times(Cell.Role role) {
    return recorder.entries(role).stream()
        .filter(entry -> entry.metric().hasAProfileOfTime() && entry.result().measured())
        .toList();
  }

  /**
   * The names of the subjects in each cell whose instructions differ between the sides.
   *
   * @param anyDifference whether the least difference counts, and not only one past the threshold
   */
  private Map<Cell.Id, Set<String>> withOtherInstructions(
      PairedSampling.Terms terms, boolean anyDifference) {
    Map<Cell.Id, Set<String>> names = new HashMap<>();
    for (List<Recorder.Entry> pair :
        terms.paired(countedByValgrind(Cell.Role.BASE), countedByValgrind(Cell.Role.MEASURED))) {
      if (pair.size() < 2) continue;
      double base = pair.get(0).result().value();
      Tolerance least =
          anyDifference
              ? Tolerance.relative(0)
              : terms.thresholds().of(pair.get(1).series(), false).tolerance();
      if (least.verdict(base, pair.get(1).result().value()) == Verdict.UNCHANGED) continue;
      for (Recorder.Entry side : pair)
        names
            .computeIfAbsent(side.subject().cell().id(), unused -> new HashSet<>())
            .add(side.subject().name());
    }
    return names;
  }

  private List<Recorder.Entry> countedByValgrind(Cell.Role role) {
    return recorder.entries(role).stream()
        .filter(entry -> entry.metric() == Metric.INSTRUCTIONS && entry.result().measured())
        .filter(entry -> entry.subject().cell().runner().runsValgrind())
        .toList();
  }

  private Map<Cell.Role, List<Explanation>> explainWhole(
      List<Metric> asked, Function<Cell, Optional<Predicate<String>>> profiled) throws IOException {
    List<Callable<List<Explanation>>> cells = new ArrayList<>();
    for (Cell cell : plan.cells()) {
      workbench.fetchWhatItNeeds(cell, true);
      cells.add(() -> explainer.explain(cell, asked, profiled.apply(cell)));
    }
    List<List<Explanation>> byCell = Threads.all(Threads.cores(), cells);
    Map<Cell.Role, List<Explanation>> byRole = new HashMap<>();
    for (int i = 0; i < byCell.size(); i++)
      byRole
          .computeIfAbsent(plan.cells().get(i).role(), unused -> new ArrayList<>())
          .addAll(byCell.get(i));
    return byRole;
  }
}
