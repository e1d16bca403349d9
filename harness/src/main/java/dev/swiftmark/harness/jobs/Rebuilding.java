package dev.swiftmark.harness.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.swiftmark.harness.claims.Claims;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.measure.PairedSampling;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds an earlier night's programs again, with that night's toolchain, beside tonight's. */
record Rebuilding(Workspace workspace, Settings settings, Measurement tonight) {
  /** A series, with its results of the earlier night and of tonight. */
  record Pair(Result before, Result after, Comparison stored) {
    /** A build's time depends on no data. */
    boolean readsTheSameData() {
      return after.metric().isOfTheBuild()
          || (before.ran() != null
              && after.ran() != null
              && before.ran().data().equals(after.ran().data()));
    }
  }

  /** Pairs that one session can measure. */
  record Batch(String baseToolchain, String toolchain, boolean sameSource, boolean sameData) {
    Batch withSameData(boolean same) {
      return new Batch(baseToolchain, toolchain, sameSource, same);
    }
  }

  /** The chosen series of a trial that both nights have a figure for. */
  static Map<Batch, List<Pair>> batches(
      Run night, NightGate.Trial trial, Predicate<Comparison> chosen) {
    Map<Series, Result> results =
        night.results().stream().collect(toMap(Result::series, result -> result));
    return trial.comparisons().stream()
        .filter(each -> each.base() != null && each.candidate() != null && chosen.test(each))
        .map(
            each ->
                new Pair(
                    trial.judge().baseOf(each.series()).orElseThrow(),
                    requireNonNull(results.get(each.series())),
                    each))
        .collect(
            groupingBy(
                pair ->
                    new Batch(
                        pair.before().toolchain(),
                        pair.after().toolchain(),
                        !pair.stored().sourceChanged(),
                        pair.readsTheSameData()),
                LinkedHashMap::new,
                toList()));
  }

  /** The caller must show that what was built again is what ran on that night. */
  Compared measure(Run base, Run night, Batch batch, List<Pair> pairs, boolean explain)
      throws IOException {
    Pattern names =
        Pattern.compile(
            pairs.stream()
                .flatMap(pair -> Stream.of(pair.before(), pair.after()))
                .map(result -> Pattern.quote(result.benchmark()))
                .distinct()
                .collect(joining("|", "^(", ")$")));
    Request request = earlierRequest(base, night, batch).withFilter(names);
    // Tracked data is read from the earlier commit, unless it is known to be the same.
    List<Cell> bases =
        cellsFor(pairs, Claims.of(request).plan(request, workspace::plan).cells()).stream()
            .map(cell -> batch.sameData() ? cell : inTheCommit(cell, request.programs().project()))
            .toList();
    Plan plan = tonight.plan();
    List<Cell> candidates =
        cellsFor(
            pairs,
            plan.cells().stream()
                .filter(cell -> cell.toolchain().name().equals(batch.toolchain()))
                .toList());
    return new LiveComparison(workspace, settings, explain)
        .of(
            bases,
            new Plan(candidates, false, names, plan.timeout(), plan.forks(), true),
            new PairedSampling.Terms(
                Set.of(Dimension.TOOLCHAIN),
                settings.rules().renames(),
                settings.thresholds(),
                settings.patience()),
            // The caller checks the hashes, for each series.
            session -> {});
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

  static Toolchain.Identity identity(Run run, String selector) {
    return run.toolchain(selector)
        .orElseThrow(() -> new UserError("It does not describe its toolchain."));
  }

  /** The cells that have one of these series, each with those metrics alone. */
  private static List<Cell> cellsFor(List<Pair> pairs, List<Cell> all) {
    Set<Dimension> compared = Set.of(Dimension.TOOLCHAIN);
    Map<Cell.Id, List<Metric>> metrics = new HashMap<>();
    for (Pair pair : pairs) {
      for (Result result : List.of(pair.before(), pair.after()))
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

  static String programsOf(List<Pair> pairs) {
    List<String> names =
        pairs.stream().map(pair -> pair.after().series().program()).distinct().toList();
    return names.size() > 5 ? names.size() + " programs" : String.join(", ", names);
  }
}
