package dev.swiftmark.harness.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.swiftmark.harness.claims.Claims;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.measure.PairedSampling;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settles what two stored nights cannot. It builds the earlier night's programs again, with that
 * night's toolchain, and measures them in turns with tonight's.
 */
final class Remeasurement {
  /** A series in doubt, with its results of the earlier night and of tonight. */
  private record Doubt(Result before, Result after, boolean sourceChanged) {
    /** A build's time depends on no data. */
    boolean readsTheSameData() {
      return after.metric().isOfTheBuild()
          || (before.ran() != null
              && after.ran() != null
              && before.ran().data().equals(after.ran().data()));
    }
  }

  /** Doubts that one session can settle. */
  private record Batch(
      String baseToolchain, String toolchain, boolean sameSource, boolean sameData) {}

  private final Workspace workspace;
  private final Settings settings;
  private final Measurement tonight;
  private final Map<Series, List<Result.InTurns>> found = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();

  Remeasurement(Workspace workspace, Settings settings, Measurement tonight) {
    this.workspace = workspace;
    this.settings = settings;
    this.tonight = tonight;
  }

  /** Why some figures could not be measured again. Their stored figures are then judged. */
  List<String> notes() {
    return List.copyOf(notes);
  }

  /**
   * Returns the night with what was found, which the gate then takes in place of stored figures.
   */
  Run settle(Run night, List<NightGate.Trial> trials) throws IOException {
    for (NightGate.Trial trial : trials) {
      for (Map.Entry<Batch, List<Doubt>> batch : doubts(night, trial).entrySet()) {
        workspace
            .console()
            .say(
                "Measuring "
                    + programsOf(batch.getValue())
                    + " again, in turns with the night "
                    + trial.base().id()
                    + ".");
        try {
          measure(trial.base(), night, batch.getKey(), batch.getValue());
        } catch (UserError impossible) {
          note(trial.base(), batch.getValue(), impossible.getMessage());
        }
      }
    }

    List<Result> results = new ArrayList<>();
    for (Result result : night.results()) {
      for (Result.InTurns again : found.getOrDefault(result.series(), List.of()))
        result = result.with(again);
      results.add(result);
    }
    return night.withResults(results);
  }

  private Map<Batch, List<Doubt>> doubts(Run night, NightGate.Trial trial) {
    Map<Series, Result> results =
        night.results().stream().collect(toMap(Result::series, result -> result));
    return trial.comparisons().stream()
        .filter(each -> each.base() != null && each.candidate() != null && isInDoubt(each))
        .map(
            each ->
                new Doubt(
                    trial.judge().baseOf(each.series()).orElseThrow(),
                    requireNonNull(results.get(each.series())),
                    each.sourceChanged()))
        .collect(
            groupingBy(
                doubt ->
                    new Batch(
                        doubt.before().toolchain(),
                        doubt.after().toolchain(),
                        !doubt.sourceChanged(),
                        doubt.readsTheSameData()),
                LinkedHashMap::new,
                toList()));
  }

  /**
   * It could not be judged, or it looks worse where the machine may be the cause. Instructions do
   * not show a wait or a cache miss, so they settle a timing only where measuring again fails.
   */
  private boolean isInDoubt(Comparison each) {
    // A second scan for leaks would have the same doubts.
    if (each.remarks().contains(Comparison.Remark.LEAKS_IN_DOUBT)
        && each.verdict() == Verdict.INCONCLUSIVE) return false;
    boolean sampledApart =
        each.basis() == Comparison.Basis.APART || each.basis() == Comparison.Basis.REFERENCE;
    Double ratio = each.ratio();
    boolean looksWorse = ratio != null && ratio > 1 + each.threshold();
    boolean byInstructions =
        each.basis() == Comparison.Basis.INSTRUCTIONS && (ratio == null || looksWorse);
    return each.undecided()
        || ((byInstructions || (sampledApart && looksWorse))
            && settings.thresholds().of(each.series(), true).gates());
  }

  private void measure(Run base, Run night, Batch batch, List<Doubt> doubts) throws IOException {
    Pattern names =
        Pattern.compile(
            doubts.stream()
                .flatMap(doubt -> Stream.of(doubt.before(), doubt.after()))
                .map(result -> Pattern.quote(result.benchmark()))
                .distinct()
                .collect(joining("|", "^(", ")$")));
    Request request = earlierRequest(base, night, batch).withFilter(names);
    // Tracked data is read from the earlier commit, unless it is known to be the same.
    List<Cell> bases =
        cellsFor(doubts, Claims.of(request).plan(request, workspace::plan).cells()).stream()
            .map(cell -> batch.sameData() ? cell : inTheCommit(cell, request.programs().project()))
            .toList();
    Plan plan = tonight.plan();
    List<Cell> candidates =
        cellsFor(
            doubts,
            plan.cells().stream()
                .filter(cell -> cell.toolchain().name().equals(batch.toolchain()))
                .toList());
    Compared again =
        new LiveComparison(workspace, settings, false)
            .of(
                bases,
                new Plan(candidates, false, names, plan.timeout(), plan.forks(), true),
                new PairedSampling.Terms(
                    Set.of(Dimension.TOOLCHAIN),
                    settings.rules().renames(),
                    settings.thresholds(),
                    settings.patience()),
                // The hashes are checked below, for each series.
                session -> {});

    Map<Series, Comparison> verdicts =
        again.comparisons().stream()
            .collect(toMap(each -> each.series().key(), each -> each, (first, second) -> first));
    Map<String, List<Doubt>> unsettled = new LinkedHashMap<>();
    for (Doubt doubt : doubts) {
      Comparison verdict = verdicts.get(doubt.after().series().key());
      Optional<String> flaw = flaw(doubt, verdict, base, night, again.base());
      if (flaw.isPresent())
        unsettled.computeIfAbsent(flaw.get(), unused -> new ArrayList<>()).add(doubt);
      else
        found
            .computeIfAbsent(doubt.after().series(), unused -> new ArrayList<>())
            .add(Result.InTurns.of(base.id(), requireNonNull(verdict)));
    }
    unsettled.forEach((flaw, some) -> note(base, some, flaw));
  }

  /** Input or data that is in no commit is read where it is. Its hash shows whether it will do. */
  private static Cell inTheCommit(Cell cell, Project commit) {
    Path folder = cell.folder().equals(Settings.HERE) ? commit.folder() : commit.root();
    return cell.invocation().files().stream().map(folder::resolve).allMatch(Files::exists)
        ? cell.runningIn(folder)
        : cell;
  }

  private Request earlierRequest(Run base, Run night, Batch batch) throws IOException {
    Toolchain.Identity then = identity(base, batch.baseToolchain());
    boolean sameVersion = then.version().equals(identity(night, batch.toolchain()).version());
    Selector selector =
        Selector.parse(sameVersion ? batch.toolchain() : then.exactSelector(), Settings.HERE);
    if (!sameVersion && selector.name().equals(batch.toolchain()))
      throw new UserError("Its toolchain, " + then.version() + ", is no longer here.");
    Request request = tonight.request().withToolchains(List.of(selector));
    if ((batch.sameSource() && batch.sameData()) || request.programs().names().isEmpty())
      return request;
    String commit = base.source().commit();
    if (commit == null)
      throw new UserError("It has no commit, and its source or its data may have been another.");
    return Side.requests(
            List.of(new Side("commit", commit, Side.Kind.GIT, commit)),
            request,
            settings.rules().renames(),
            workspace)
        .get(0);
  }

  private static Toolchain.Identity identity(Run run, String selector) {
    return run.toolchain(selector)
        .orElseThrow(() -> new UserError("It does not describe its toolchain."));
  }

  /** The cells that have a series in doubt, each with those metrics alone. */
  private static List<Cell> cellsFor(List<Doubt> doubts, List<Cell> all) {
    Set<Dimension> compared = Set.of(Dimension.TOOLCHAIN);
    Map<Cell.Id, List<Metric>> metrics = new HashMap<>();
    for (Doubt doubt : doubts) {
      for (Result result : List.of(doubt.before(), doubt.after()))
        metrics
            .computeIfAbsent(
                new Cell.Id(Cell.Role.MEASURED, result.series().program(), result.configuration())
                    .without(compared),
                unused -> new ArrayList<>())
            .add(result.metric());
    }
    return all.stream()
        .map(cell -> cell.measuring(metrics.getOrDefault(cell.id().without(compared), List.of())))
        .filter(cell -> !cell.metrics().isEmpty())
        .toList();
  }

  /**
   * What was built again must be shown to be the earlier night's, or it could excuse a regression.
   */
  private static Optional<String> flaw(
      Doubt doubt, @Nullable Comparison verdict, Run base, Run night, Run rebuilt) {
    Result before = doubt.before();
    Optional<Result> anew =
        rebuilt.results().stream()
            .filter(
                result ->
                    Stream.of(before, doubt.after())
                        .anyMatch(
                            each ->
                                each.series()
                                    .key(Set.of(Dimension.TOOLCHAIN))
                                    .equals(result.series().key(Set.of(Dimension.TOOLCHAIN)))))
            .findFirst();
    if (anew.isEmpty() || verdict == null || !verdict.verdict().isCompared())
      return Optional.of("It does not build or run as it did.");
    Given first = base.source().givenTo(before.series());
    Given second = rebuilt.source().givenTo(anew.get().series());
    if (!before.metric().isOfTheBuild()) {
      if (!first.env().equals(second.env()))
        return Optional.of("It had other variables, whose values are not stored.");
      if (!Objects.equals(first.files(), second.files()))
        return Optional.of("Its input or its data has changed, and is in no commit.");
    }
    Result.Ran then = before.ran();
    Result.Ran now = anew.get().ran();
    if (then != null && now != null && !then.data().equals(now.data()))
      return Optional.of("The data that it read has changed, and is in no commit.");
    Toolchain.Identity compiler = identity(base, before.toolchain());
    Toolchain.Identity used = identity(rebuilt, anew.get().toolchain());
    boolean sameProgram = then != null && now != null && then.program().equals(now.program());
    if (!sameProgram
        && !base.source()
            .hashOf(before.series())
            .equals(rebuilt.source().hashOf(anew.get().series())))
      return Optional.of("Its commit does not hold the source that it measured.");
    if (!compiler.version().equals(used.version())
        || !(sameProgram || used.isSameBuildAs(compiler)))
      return Optional.of("Its toolchain has been replaced.");
    // A program beside itself always comes out even, which cannot say why it is still so slow.
    boolean itself =
        then != null
            && then.equals(doubt.after().ran())
            && base.machineOf(before).isLike(night.machineOf(doubt.after()));
    if (itself && Judge.roseBeyondDoubt(before.value(), requireNonNull(verdict.candidate())))
      return Optional.of(
          "The program, its libraries and its data are the same, so look for the cause in the"
              + " machine.");
    return Optional.empty();
  }

  private void note(Run base, List<Doubt> doubts, String why) {
    notes.add(
        "For %s, measuring the night %s again settles nothing, so its stored figures are used. %s"
            .formatted(programsOf(doubts), base.id(), why));
  }

  private static String programsOf(List<Doubt> doubts) {
    List<String> names =
        doubts.stream().map(doubt -> doubt.after().series().program()).distinct().toList();
    return names.size() > 5 ? names.size() + " programs" : String.join(", ", names);
  }
}
