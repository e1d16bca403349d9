package dev.swiftmark.harness.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.jobs.Rebuilding.Batch;
import dev.swiftmark.harness.jobs.Rebuilding.Pair;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settles what two stored nights cannot. It builds the earlier night's programs again, with that
 * night's toolchain, and measures them in turns with tonight's.
 */
final class Remeasurement {
  private final Workspace workspace;
  private final Settings settings;
  private final Rebuilding rebuilding;
  private final Map<Series, List<Result.InTurns>> found = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();

  Remeasurement(Workspace workspace, Settings settings, Measurement tonight) {
    this.workspace = workspace;
    this.settings = settings;
    rebuilding = new Rebuilding(workspace, settings, tonight);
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
      for (Map.Entry<Batch, List<Pair>> batch :
          Rebuilding.batches(night, trial, this::isInDoubt).entrySet()) {
        workspace
            .console()
            .say(
                "Measuring "
                    + Rebuilding.programsOf(batch.getValue())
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

  private void measure(Run base, Run night, Batch batch, List<Pair> doubts) throws IOException {
    Compared again = rebuilding.measure(base, night, batch, doubts, false);
    Map<Series, Comparison> verdicts =
        again.comparisons().stream()
            .collect(toMap(each -> each.series().key(), each -> each, (first, second) -> first));
    Map<String, List<Pair>> unsettled = new LinkedHashMap<>();
    for (Pair doubt : doubts) {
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

  /**
   * What was built again must be shown to be the earlier night's, or it could excuse a regression.
   */
  private static Optional<String> flaw(
      Pair doubt, @Nullable Comparison verdict, Run base, Run night, Run rebuilt) {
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
    Toolchain.Identity compiler = Rebuilding.identity(base, before.toolchain());
    Toolchain.Identity used = Rebuilding.identity(rebuilt, anew.get().toolchain());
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

  private void note(Run base, List<Pair> doubts, String why) {
    notes.add(
        "For %s, measuring the night %s again settles nothing, so its stored figures are used. %s"
            .formatted(Rebuilding.programsOf(doubts), base.id(), why));
  }
}
