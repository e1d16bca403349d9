package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Dimension;
import dev.swiftmark.harness.compare.References;
import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run, from its options to its stored file. */
public final class Measurement {
  private final String command;
  private final Workspace workspace;
  private final RunFiles files;
  private final Matrix matrix;
  private final Plan whole;
  private final Plan plan;
  private final Claims claims;
  private final @Nullable Shard shard;
  private final @Nullable Toolchain reference;

  /** The reference's cells that the plan lacks. They are timed, and not stored. */
  private final Set<Cell> extra = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Plan withReference;
  private final Recorder recorder;
  private final RunDraft draft;
  private boolean published;

  public Measurement(String command, Workspace workspace, Settings settings) throws IOException {
    this.command = command;
    this.workspace = workspace;
    files = settings.runFiles();
    shard = settings.shard().orElse(null);
    Optional<Selector> pinned = settings.reference();
    Supplier<Matrix> options = () -> Matrix.of(settings);
    matrix = options.get();
    Claims all = Claims.of(matrix);
    files.requireWritable();
    whole = all.plan(options, workspace);
    plan =
        shard == null
            ? whole
            : whole.with(shard.select(whole.cells(), cell -> all.groupOf(cell.benchmark().name())));
    claims = shard == null ? all : all.about(plan);
    List<Cell> cells = new ArrayList<>(plan.cells());
    reference = pinned.isEmpty() ? null : workspace.toolchains().resolve(pinned.get());
    if (reference != null) cells.addAll(referenceCells(all, options, pinned.get()));
    withReference = plan.with(cells);
    recorder = new Recorder(withReference, settings.machine());
    draft = new RunDraft(plan, recorder, workspace.supplies());
  }

  private List<Cell> referenceCells(Claims all, Supplier<Matrix> options, Selector pinned)
      throws IOException {
    if (plan.cells().stream().anyMatch(cell -> cell.toolchain().name().equals(pinned.name())))
      return List.of();
    Supplier<Matrix> alone =
        () -> {
          Matrix each = options.get();
          each.selectors = List.of(pinned);
          return each;
        };
    Set<Dimension> compared = Set.of(Dimension.TOOLCHAIN);
    Set<List<Object>> wanted =
        plan.cells().stream()
            .map(cell -> Dimension.key(cell, compared))
            .collect(Collectors.toSet());
    List<Cell> cells =
        all.plan(alone, workspace).cells().stream()
            .filter(
                cell -> !cell.target().isBoard() && wanted.contains(Dimension.key(cell, compared)))
            .toList();
    extra.addAll(cells);
    return cells;
  }

  /** With the cells of every shard. */
  Plan plan() {
    return whole;
  }

  /**
   * Returns the run once it is stored. {@code show} also gets one that was interrupted, and {@code
   * rescue} the JSON of one that cannot be stored.
   */
  public Run take(Consumer<Run> show, Consumer<String> rescue) throws IOException {
    Consumer<Run> publish = finished -> publish(finished, show, rescue);
    // On Ctrl-C, a kill or an error, what is finished is kept.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> keepWhatIsFinished(publish)));
    if (!plan.cells().isEmpty()) workspace.session(withReference, recorder).run(extra::contains);
    Run run = finish(true);
    // An empty shard is stored too, so that merge does not miss it.
    if (run.results().isEmpty() && shard == null) throw matrix.nothingMatches();
    publish.accept(run);
    return run;
  }

  private void keepWhatIsFinished(Consumer<Run> publish) {
    try {
      if (!isPublished() && !recorder.results().isEmpty()) publish.accept(finish(false));
    } catch (UserError | IOException cannotStore) {
      workspace.console().say("swiftmark: " + cannotStore.getMessage());
    }
  }

  private Run finish(boolean complete) throws IOException {
    List<Result> results = recorder.results(cell -> !extra.contains(cell));
    if (reference != null) {
      String name = reference.name();
      results =
          References.attach(
              results,
              recorder.results(cell -> cell.toolchain().name().equals(name)),
              reference.identity());
    }
    Run run = claims.judgedIn(draft.finish(results, complete)).by(command);
    return shard == null ? run : run.as(shard, whole);
  }

  private synchronized boolean isPublished() {
    return published;
  }

  /** Once. */
  private synchronized void publish(Run run, Consumer<Run> show, Consumer<String> rescue) {
    if (published) return;
    published = true;
    try {
      Path file = files.store(run);
      show.accept(run);
      workspace
          .console()
          .say(
              (run.complete() ? "Stored in " : "Interrupted. What was finished is stored in ")
                  + file);
    } catch (IOException failure) {
      rescue.accept(RunFiles.toJson(run));
      throw new UserError(
          "Cannot store the run ("
              + UserError.describe(failure)
              + "). Save the JSON above to keep it.");
    }
  }
}
