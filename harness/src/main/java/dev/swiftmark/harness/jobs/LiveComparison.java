package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.StoppingRule;
import dev.swiftmark.harness.explain.Explanations;
import dev.swiftmark.harness.measure.PairedSampling;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.sources.swiftpm.SwiftPackage;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/** Measures two sides in one session, with their forks in turns. */
record LiveComparison(Workspace workspace, Settings settings, boolean explain) {
  Compared of(Side base, Side candidate) throws IOException {
    return of(base, candidate, new SidePlanner(workspace, settings));
  }

  /** A planner that serves several comparisons checks each commit out once. */
  Compared of(Side base, Side candidate, SidePlanner planner) throws IOException {
    Duration patience = settings.patience();
    List<SidePlanner.Planned> sides = planner.plan(List.of(base, candidate), request());
    Set<Dimension> compared = Side.dimensions(base, candidate);
    List<Request> requests = sides.stream().map(SidePlanner.Planned::request).toList();
    List<Plan> plans = new ArrayList<>();
    for (SidePlanner.Planned each : sides)
      plans.add(each.side().naming(() -> requireOneEach(each.plan(), compared)));
    Renames renames = settings.rules().renames();
    // Two files or folders are versions of one thing, so the base takes the candidate's name.
    if (base.kind() == Side.Kind.SOURCE || candidate.kind() == Side.Kind.SOURCE)
      renames = renames.and(asOneThing(requests, plans));
    Compared found =
        of(
            plans.get(0).cells(),
            settings.gatesOnInstructions() ? plans.get(1).thorough() : plans.get(1),
            new PairedSampling.Terms(compared, renames, settings.thresholds(), patience),
            session -> {
              base.requireOwnFiles(
                  requests.get(0), session.outsideInputs(Cell.Role.BASE), workspace);
              candidate.requireOwnFiles(
                  requests.get(1), session.outsideInputs(Cell.Role.MEASURED), workspace);
            });
    return new BorrowedPrograms(sides.get(0), sides.get(1), settings.sameBenchmarks())
        .settle(withoutIdleStandIns(found));
  }

  /** The audit sees the finished session, and can refuse its results. */
  Compared of(
      List<Cell> baseCells, Plan candidate, PairedSampling.Terms terms, IOConsumer<Session> audit)
      throws IOException {
    List<Cell> bases = baseCells.stream().map(cell -> cell.as(Cell.Role.BASE)).toList();
    Session session =
        workspace.session(candidate.with(bases).and(candidate.cells()), settings.machine());
    RunDraft baseDraft = new RunDraft(bases, session, workspace, settings.runFiles());
    RunDraft candidateDraft =
        new RunDraft(candidate.cells(), session, workspace, settings.runFiles());
    StoppingRule rule = session.compare(terms);
    audit.accept(session);

    Run before = baseDraft.finish(session.results(Cell.Role.BASE));
    Run after = candidateDraft.finish(session.results(Cell.Role.MEASURED));
    Judge judge =
        new Judge(
            before,
            after,
            terms.pairing(before.results(), after.results()),
            terms.thresholds(),
            new Judge.InTurns(rule));
    List<Comparison> comparisons = judge.comparisons();
    List<Metric> asked = settings.request().measures().metrics();
    List<Change> changes = new ArrayList<>();
    if (explain && asked.stream().anyMatch(Metric::hasAProfileOfTime))
      changes.addAll(new Explanations(session).changesInTime(terms, comparisons));
    if (explain) changes.addAll(new Explanations(session).changes(terms, asked));
    return new Compared(before, after, comparisons, changes);
  }

  /** A plain program has no operation to time, so its whole run stands in for one. */
  private boolean wallStandsIn() throws IOException {
    List<Metric> asked = settings.request().measures().metrics();
    return explain
        && asked.stream()
            .filter(Metric::hasAProfileOfTime)
            .distinct()
            .toList()
            .equals(List.of(Metric.TIME));
  }

  private Request request() throws IOException {
    Request request = settings.request();
    if (!wallStandsIn()) return request;
    List<Metric> asked = request.measures().metrics();
    return request.withMetrics(Stream.concat(asked.stream(), Stream.of(Metric.WALL)).toList());
  }

  /** Nobody asked for the stand-in, so it goes unmentioned where a program has blocks instead. */
  private Compared withoutIdleStandIns(Compared found) throws IOException {
    if (!wallStandsIn()) return found;
    List<Comparison> others =
        found.comparisons().stream()
            .filter(
                each ->
                    each.metric() != Metric.WALL
                        || each.undecided()
                        || each.base() != null
                        || each.candidate() != null)
            .toList();
    return new Compared(found.base(), found.candidate(), others, found.changes());
  }

  private static Map<String, String> asOneThing(List<Request> requests, List<Plan> plans)
      throws IOException {
    List<List<String>> programs =
        plans.stream()
            .map(
                plan ->
                    plan.cells().stream().map(cell -> cell.benchmark().name()).distinct().toList())
            .toList();
    if (programs.stream().allMatch(names -> names.size() == 1))
      return Map.of(programs.get(0).get(0), programs.get(1).get(0));
    List<String> prefixes = new ArrayList<>();
    for (Request request : requests) {
      Request.Programs named = request.programs();
      // A package names its programs from its own root.
      if (named.names().size() != 1
          || SwiftPackage.at(named.project().folder(), named.names().get(0)).isPresent())
        return Map.of();
      prefixes.add(named.project().prefixOf(named.project().resolve(named.names().get(0))));
    }
    return Map.of(prefixes.get(0), prefixes.get(1));
  }

  private static Plan requireOneEach(Plan plan, Set<Dimension> compared) {
    if (plan.cells().stream().map(cell -> cell.id().without(compared)).distinct().count()
        == plan.cells().size()) return plan;
    throw new UserError(
        "It has several toolchains, targets or levels where the other side names one. Name one for"
            + " it too.");
  }
}
