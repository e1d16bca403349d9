package dev.swiftmark.harness.jobs;

import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.claims.Claims;
import dev.swiftmark.harness.compare.References;
import dev.swiftmark.harness.measure.Journal;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.OwnCode;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.swiftorg.SdkBundle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One run, from its options to its stored file. */
public final class Measurement {
  private final Run.Origin origin;
  private final Workspace workspace;
  private final RunFiles files;
  private final Request request;
  private final Plan whole;
  private final Plan plan;
  private final Claims claims;
  private final @Nullable Shard shard;
  private final @Nullable Toolchain reference;
  private final Journal journal;
  private final Session session;
  private final RunDraft draft;
  private boolean published;

  public Measurement(Run.Origin origin, Workspace workspace, Settings settings) throws IOException {
    this.origin = origin;
    this.workspace = workspace;
    files = settings.runFiles();
    shard = settings.shard().orElse(null);
    Optional<Selector> pinned = settings.reference();
    request = settings.request();
    Claims all = Claims.of(request);
    files.requireWritable();

    Plan asked = all.plan(request, workspace::plan);
    // Instructions are what lets a night be judged against one of another machine.
    boolean needsInstructions = origin == Run.Origin.NIGHTLY || settings.gatesOnInstructions();
    whole = needsInstructions ? asked.thorough() : asked;
    plan =
        shard == null
            ? whole
            : whole.with(shard.select(whole.cells(), cell -> all.groupOf(cell.benchmark().name())));
    claims = shard == null ? all : all.about(plan);
    reference =
        pinned.isEmpty()
            ? null
            : workspace.working(() -> workspace.toolchains().resolve(pinned.get()));
    Plan withReference = pinned.isEmpty() ? plan : plan.and(referenceCells(all, pinned.get()));
    Machine machine = settings.machine();
    journal =
        Journal.in(
            journalFolder(withReference, machine), this::nothingChangedSince, workspace.console());
    session = new Session(withReference, machine, workspace.equipment(), journal);
    draft = new RunDraft(plan.cells(), session, workspace, files);
  }

  /** The reference's cells that the plan lacks. They are timed, and not stored. */
  private List<Cell> referenceCells(Claims all, Selector pinned) throws IOException {
    if (plan.cells().stream().anyMatch(cell -> cell.toolchain().name().equals(pinned.name())))
      return List.of();
    Function<Cell, Cell.Id> counterpart = cell -> cell.id().without(Set.of(Dimension.TOOLCHAIN));
    Set<Cell.Id> wanted = plan.cells().stream().map(counterpart).collect(toSet());
    return all.plan(request.withToolchains(List.of(pinned)), workspace::plan).cells().stream()
        .filter(cell -> cell.runner().hasClock() && wanted.contains(counterpart.apply(cell)))
        .map(
            cell ->
                cell.as(Cell.Role.REFERENCE)
                    .measuring(cell.metrics().stream().filter(Metric::isTiming).toList()))
        .toList();
  }

  /** The same command, in the same folder and with the same compilers, has the same one. */
  private Path journalFolder(Plan all, Machine machine) throws IOException {
    Digest key =
        new Digest()
            .add(origin)
            .add(Settings.HERE.toRealPath())
            .add(files.folder())
            .add(machine.id());
    key.add(all.filter()).add(all.timeout()).add(all.forks()).addStamp(OwnCode.file());
    all.cells()
        .forEach(
            cell ->
                key.add(cell.id())
                    .add(cell.metrics())
                    .add(cell.toolchain().sdks().stream().map(SdkBundle::hash).toList())
                    .add(cell.toolchain().identity().fingerprint()));
    return workspace.home().cache().root().resolve("journals").resolve(key.finish());
  }

  /** For a program on a system that cannot say which files it read. */
  private boolean nothingChangedSince(FileTime time) throws IOException {
    Path here = Settings.HERE.toAbsolutePath();
    List<Path> ours = List.of(files.folder().toAbsolutePath().normalize(), workspace.home().root());
    try (Stream<Path> all = Files.walk(here)) {
      return all.filter(
              file -> Files.isRegularFile(file) && ours.stream().noneMatch(file::startsWith))
          .allMatch(file -> file.toFile().lastModified() <= time.toMillis());
    } catch (UncheckedIOException unreadable) {
      return false;
    }
  }

  /** Whether nothing says what to measure, or where. */
  public boolean isTheTour() {
    return request.programs().names().isEmpty()
        && request.places().targets().isEmpty()
        && request.measures().metrics().isEmpty()
        && request.programs().filter().pattern().isEmpty()
        && shard == null;
  }

  Request request() {
    return request;
  }

  /** With the cells of this shard alone. */
  Plan plan() {
    return plan;
  }

  /** With the cells of every shard. */
  Plan wholePlan() {
    return whole;
  }

  /**
   * Returns the run once it is stored.
   *
   * @param completing adds to a finished run before it is stored
   * @param show also gets a run that was interrupted
   * @param rescue gets the JSON of a run that cannot be stored
   */
  public Run take(IOUnaryOperator<Run> completing, Consumer<Run> show, Consumer<String> rescue)
      throws IOException {
    Consumer<Run> publish = finished -> publish(finished, show, rescue);
    // On Ctrl-C, a kill or an error, what is finished is kept.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> keepWhatIsFinished(publish)));
    try (journal) {
      session.run();
      Run run = soFar();
      // An empty shard is stored too, so that merge does not miss it.
      if (run.results().isEmpty() && shard == null) throw request.nothingMatches();
      run = completing.apply(run);
      publish.accept(run);
      return run;
    }
  }

  private void keepWhatIsFinished(Consumer<Run> publish) {
    try {
      if (!isPublished() && !session.results(Cell.Role.MEASURED).isEmpty())
        publish.accept(soFar().interrupted());
    } catch (UserError | IOException cannotStore) {
      workspace.console().say("swiftmark: " + cannotStore.getMessage());
    }
  }

  private Run soFar() throws IOException {
    List<Result> results = session.results(Cell.Role.MEASURED);
    if (reference != null) {
      String name = reference.name();
      List<Result> pinned =
          Stream.concat(results.stream(), session.results(Cell.Role.REFERENCE).stream())
              .filter(result -> result.toolchain().equals(name))
              .toList();
      results = References.attach(results, pinned, reference.identity());
    }
    Run run = claims.judgedIn(draft.finish(results)).by(origin);
    return shard == null ? run : run.as(shard, whole);
  }

  /** Only the first run leaves a folder that its user does not expect. */
  private void introduceTheFolder(Path stored) throws IOException {
    if (files.list().size() > 1 || !workspace.git().wouldList(stored.toAbsolutePath())) return;
    workspace
        .console()
        .say(
            "Runs go to %s/. Commit it to keep a history, add it to .gitignore, or name another folder with --results."
                .formatted(files.folder()));
  }

  private synchronized boolean isPublished() {
    return published;
  }

  /** The run's end and an interruption can both get here, and only the first stores it. */
  private synchronized void publish(Run run, Consumer<Run> show, Consumer<String> rescue) {
    if (published) return;
    published = true;
    try {
      Path file = files.store(run);
      if (run.complete()) journal.discard();
      else journal.flush();
      show.accept(run);
      workspace
          .console()
          .say(
              run.complete()
                  ? "Stored in " + file
                  : "Interrupted. What was finished is stored in "
                      + file
                      + ", and the same command goes on from there.");
      if (run.complete() && origin == Run.Origin.RUN) introduceTheFolder(file);
    } catch (IOException failure) {
      rescue.accept(RunFiles.toJson(run));
      throw new UserError(
          "Cannot store the run ("
              + UserError.describe(failure)
              + "). Save the JSON above to keep it.");
    }
  }
}
