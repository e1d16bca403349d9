package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.compare.Comparison;
import dev.swiftmark.harness.compare.Dimension;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.measure.Duels;
import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Benchmark;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Measures two sides in one session, with their forks interleaved. */
record LiveComparison(Workspace workspace, Settings settings, boolean explain) {
  Judged of(Side base, Side candidate) throws IOException {
    Duration patience = settings.patience();
    Matrix first = base.applyTo(Matrix.of(settings), workspace);
    Matrix second = candidate.applyTo(Matrix.of(settings), workspace);
    if (first.selectors.isEmpty() && second.selectors.isEmpty()) {
      first.selectors = List.of(workspace.defaultSelector());
      second.selectors = first.selectors;
    }
    List<Plan> plans =
        workspace
            .versions()
            .agreedIn(
                () ->
                    List.of(
                        base.naming(() -> first.plan(workspace)),
                        candidate.naming(() -> second.plan(workspace))));
    return of(base, plans.get(0), candidate, plans.get(1), patience);
  }

  private Judged of(Side base, Plan first, Side candidate, Plan second, Duration patience)
      throws IOException {
    Set<Dimension> compared = Side.dimensions(base, candidate);
    boolean twoSources = base.kind() == Side.Kind.SOURCE || candidate.kind() == Side.Kind.SOURCE;
    List<Cell> bases = twoSources ? namedLike(first.cells(), second.cells()) : first.cells();
    base.naming(() -> requireOneEach(bases, compared));
    candidate.naming(() -> requireOneEach(second.cells(), compared));
    // By identity, since a program can be compared with itself.
    Set<Cell> baseSet = Collections.newSetFromMap(new IdentityHashMap<>());
    baseSet.addAll(bases);
    Predicate<Cell> isBase = baseSet::contains;

    Plan plan = second.with(Stream.concat(bases.stream(), second.cells().stream()).toList());
    Recorder recorder = new Recorder(plan, settings.machine());
    Session session = workspace.session(plan, recorder);
    Duels.Terms terms = new Duels.Terms(isBase, compared, settings.thresholds(), patience);
    RunDraft baseDraft = new RunDraft(plan.with(bases), recorder, workspace.supplies());
    RunDraft candidateDraft = new RunDraft(second, recorder, workspace.supplies());
    session.compare(terms);
    Run before = baseDraft.finish(recorder.results(isBase), true);
    Run after = candidateDraft.finish(recorder.results(isBase.negate()), true);
    List<Comparison> comparisons =
        new Judge(
                before,
                after,
                compared,
                settings.thresholds(),
                new Judge.Interleaved(terms.looks()))
            .comparisons();
    List<Change> changes = explain ? changes(session.explain(), isBase, compared) : List.of();
    return new Judged(before, after, comparisons, changes);
  }

  /** Two files or folders are versions of one thing, so the base takes the candidate's name. */
  private static List<Cell> namedLike(List<Cell> bases, List<Cell> candidates) {
    String from = commonName(bases);
    String to = commonName(candidates);
    Map<String, Benchmark> renamed = new HashMap<>();
    Function<Benchmark, Benchmark> rename =
        old ->
            renamed.computeIfAbsent(
                old.name(),
                name -> new Benchmark(to + name.substring(from.length()), old.program()));
    return from.isEmpty() || to.isEmpty()
        ? bases
        : bases.stream().map(cell -> cell.with(rename.apply(cell.benchmark()))).toList();
  }

  private static String commonName(List<Cell> cells) {
    List<String> names = cells.stream().map(cell -> cell.benchmark().name()).distinct().toList();
    if (names.size() == 1) return names.get(0);
    List<String> folders =
        names.stream().map(name -> name.replaceFirst("/.*", "")).distinct().toList();
    return folders.size() == 1 ? folders.get(0) : "";
  }

  private static List<Cell> requireOneEach(List<Cell> cells, Set<Dimension> compared) {
    if (cells.stream().map(cell -> Dimension.key(cell, compared)).distinct().count()
        == cells.size()) return cells;
    throw new UserError(
        "It has several toolchains, targets or levels where the other side names one. Name one for"
            + " it too.");
  }

  private List<Change> changes(
      List<Explanation> all, Predicate<Cell> isBase, Set<Dimension> compared) throws IOException {
    Function<Explanation, List<Object>> key =
        each -> List.of(each.benchmark(), Dimension.key(each.cell(), compared));
    Map<List<Object>, Explanation> bases = new HashMap<>();
    List<Change> changes = new ArrayList<>();
    for (Explanation each : all) {
      if (isBase.test(each.cell())) bases.put(key.apply(each), each);
      Explanation base = bases.get(key.apply(each));
      if (base != null && !isBase.test(each.cell()))
        changes.add(Change.between(base, each, workspace.host()));
    }
    return changes.stream().filter(change -> !change.showsNothing()).toList();
  }
}
