package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Setting;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.full.SharedLibraries;
import dev.swiftmark.targets.hosted.Hosting;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Invocation;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOUnaryOperator;

/** Runs the programs that {@link Builds} makes, each on the host of its runner. */
public final class Workbench {
  static final Duration BRIEFLY = Duration.ofSeconds(2);

  private final Builds builds;
  private final Prerequisites prerequisites;
  private final ProgramFiles files;
  private final Random chance;
  private final Function<Cell, Duration> timeouts;
  private final TrapLocator traps = new TrapLocator(this);

  private final Once<Setting.Id, Launcher> launchers = new Once<>();
  private final Once<Setting.Id, Host> hosts = new Once<>();
  private final Once<Setting.Id, String> versions = new Once<>();

  private final Once<Cell.Id, Execution> firstRuns = new Once<>();
  private final Once<List<Object>, NotMeasured> failures = new Once<>();
  private final Hangs hangs = new Hangs();
  private final SharedSetUps orders = new SharedSetUps(this);

  /**
   * One batch of runs of one program.
   *
   * @param within wraps the command that starts the program, for a tool such as Valgrind
   * @param hashed the output of which each run reports a hash
   */
  private record Job(
      Cell cell,
      Variant variant,
      Task task,
      Sampler.Batch batch,
      Duration limit,
      IOUnaryOperator<Command> within,
      Sampler.Hashed hashed) {}

  /** The CPU that forks are pinned to may be of another kind than the rest. */
  private record Place(Setting.Id setting, boolean pinned) {}

  private final Map<Place, Pace> paces = new ConcurrentHashMap<>();

  Workbench(
      BuildCache cache,
      Prerequisites prerequisites,
      Scratch scratch,
      Random chance,
      Duration timeout) {
    this(
        new Builds(cache, prerequisites),
        prerequisites,
        new ProgramFiles(scratch),
        chance,
        cell -> cell.own() == null ? timeout : cell.own().timeout());
  }

  private Workbench(
      Builds builds,
      Prerequisites prerequisites,
      ProgramFiles files,
      Random chance,
      Function<Cell, Duration> timeouts) {
    this.builds = builds;
    this.prerequisites = prerequisites;
    this.files = files;
    this.chance = chance;
    this.timeouts = timeouts;
  }

  Workbench within(Duration otherTimeout) {
    return new Workbench(builds, prerequisites, files, chance, cell -> otherTimeout);
  }

  public Host host() {
    return prerequisites.host();
  }

  Given given(Cell cell) throws IOException {
    return files.given(cell);
  }

  Pace paceOf(Cell cell, boolean pinned) {
    return paces.computeIfAbsent(new Place(cell.setting().id(), pinned), unused -> new Pace());
  }

  Random chance() {
    return chance;
  }

  public Builds builds() {
    return builds;
  }

  /**
   * Downloads come before the builds, one at a time. What cannot be had is reported with its cells.
   */
  public void fetchWhatItNeeds(Cell cell, boolean toRun) throws IOException {
    if (NotMeasured.isPossible(() -> builds.recipe(cell)) && toRun)
      NotMeasured.isPossible(() -> launcher(cell));
  }

  Launcher launcher(Cell cell) throws IOException {
    Hosting.requireRunnable(cell.benchmark().program(), cell.runner());
    return launchers.get(
        cell.setting().id(), () -> cell.runner().launcher(cell.toolchain(), prerequisites));
  }

  /** Empty for a native program. */
  String engineVersion(Cell cell) throws IOException {
    Optional<Launcher.Engine> engine = launcher(cell).engine();
    if (engine.isEmpty()) return "";
    return versions.get(
        cell.setting().id(),
        () -> {
          Matcher number =
              Pattern.compile("\\d+(\\.\\d+)+")
                  .matcher(host().run(engine.get().version()).stdout());
          return number.find() ? number.group() : "of unknown version";
        });
  }

  /** For a figure that depends on the runtime or the emulator, which is then named. */
  Method method(String name, Cell cell) throws IOException {
    String version = engineVersion(cell);
    return new Method(
        name,
        launcher(cell)
            .engine()
            .map(engine -> cell.runner().id() + " " + version + ", " + engine.mode())
            .orElse(""));
  }

  public void prepareSampler(Cell cell) throws IOException {
    builds.cache().start(Sampler.step(builds.recipe(cell), launcher(cell)));
  }

  private Path sampler(Cell cell) throws IOException {
    return builds.cache().build(Sampler.step(builds.recipe(cell), launcher(cell)));
  }

  /** Where the cell's programs run. */
  public Host hostOf(Cell cell) throws IOException {
    return hosts.get(cell.setting().id(), () -> launcher(cell).host(host(), sampler(cell)));
  }

  public List<Execution> run(Cell cell, Variant variant, Task task, Sampler.Batch batch)
      throws IOException {
    Duration limit = limitOf(cell, variant);
    return hangs.unlessItHung(
        cell, variant, task, () -> run(cell, variant, task, batch, limit, start -> start));
  }

  boolean hasHung(Order order) {
    return hangs.hasHung(order.subject().cell(), order.task());
  }

  /** With {@code within}, a tool starts the program. */
  public List<Execution> run(
      Cell cell,
      Variant variant,
      Task task,
      Sampler.Batch batch,
      Duration limit,
      IOUnaryOperator<Command> within)
      throws IOException {
    return run(new Job(cell, variant, task, batch, limit, within, Sampler.Hashed.NOTHING));
  }

  /** The user's limit is for the program as it ships, and counting slows it. */
  Duration limitOf(Cell cell, Variant variant) {
    return timeoutOf(cell).multipliedBy(variant.counts() ? 2 : 1);
  }

  SharedSetUps orders() {
    return orders;
  }

  Duration timeoutOf(Cell cell) {
    return timeouts.apply(cell);
  }

  /** Runs the untouched program to its end, and has each run report a hash of what it printed. */
  List<Execution> runHashingOutput(Cell cell, Sampler.Batch batch) throws IOException {
    boolean hasOneStream = cell.runner().isDeterministic();
    Sampler.Hashed hashed = hasOneStream ? Sampler.Hashed.CONSOLE : Sampler.Hashed.STDOUT;
    Job job =
        new Job(cell, Variant.PLAIN, Task.LIST, batch, timeoutOf(cell), start -> start, hashed);
    return hangs.unlessItHung(cell, Variant.PLAIN, Task.LIST, () -> run(job));
  }

  private List<Execution> run(Job job) throws IOException {
    try {
      return sample(job);
    } catch (NotMeasured failure) {
      // Each metric meets the same crash on an occasion of its own, and it is still one crash.
      throw failures.get(
          List.of(
              job.cell().id(), job.task().block(), job.batch().withoutOccasion(failure.reason())),
          () ->
              failure instanceof NotMeasured.Trapped trap
                  ? traps.locate(trap, job.cell(), job.task().uncounted())
                  : failure);
    }
  }

  private List<Execution> sample(Job job) throws IOException {
    Cell cell = job.cell();
    files.require(cell);
    Path program = builds.program(cell, job.variant());
    Host host = hostOf(cell);
    Invocation given = cell.invocation();
    // swiftmark ends a program itself, with 0, once its main begins or its block is measured.
    boolean endsItself = job.task().equals(Task.LIST) && job.variant() != Variant.LAUNCH;
    Set<Integer> statuses = Set.copyOf(List.of(given.status(), endsItself ? given.status() : 0));
    return NotMeasured.containing(
        () -> {
          Launcher launcher = launcher(cell);
          ProgramFiles.Place place =
              !host.equals(host())
                  ? files.on(host, cell, program)
                  : launcher.isSandbox() ? files.inASandbox(cell) : files.here(cell);
          Command start =
              job.within()
                  .apply(
                      launcher
                          .start(host.put(program), job.task(), given, place.opened())
                          .withEnvironment(deploy(cell, program, host)));
          Sampler.Terms terms =
              new Sampler.Terms(place.input(), statuses, job.hashed(), given.variables().values());
          return new Sampler(host, host.put(sampler(cell)), launcher, job.limit(), terms)
              .run(place.folder() == null ? start : start.in(place.folder()), job.batch());
        });
  }

  boolean hasRun(Cell cell) {
    return firstRuns.has(cell.id());
  }

  /** The watch slows a run, so a program's own first run has it. No block runs in that one. */
  Sampler.Batch trialOf(Subject subject, String occasion) {
    return subject.kind() == Subject.Kind.BLOCK
        ? Sampler.Batch.watchingFiles(occasion)
        : Sampler.Batch.once(occasion);
  }

  /** What the subject reads, given its {@linkplain #trialOf trial}. */
  Optional<List<Path>> filesRead(Subject subject, Execution trial) throws IOException {
    return filesRead(
        subject.cell(), subject.kind() == Subject.Kind.BLOCK ? trial : firstRun(subject.cell()));
  }

  /** The files of a device or a container cannot be read from here, so they count as unknown. */
  Optional<List<Path>> filesRead(Cell cell, Execution watched) throws IOException {
    return hostOf(cell).equals(host()) ? watched.filesRead() : Optional.empty();
  }

  /** Away from its toolchain, a program needs its libraries with it. Returns how it finds them. */
  private Map<String, String> deploy(Cell cell, Path program, Host host) throws IOException {
    if (host.equals(cell.toolchain().host())) {
      for (Path own : SharedLibraries.beside(program)) host.put(own);
      return Map.of();
    }
    Set<String> folders = new LinkedHashSet<>();
    for (Path library : builds.libraries(cell, program))
      folders.add(String.valueOf(host.put(library).getParent()));
    if (folders.isEmpty()) return Map.of();
    Optional.ofNullable(cell.invocation().variables().get("LD_LIBRARY_PATH"))
        .ifPresent(folders::add);
    return Map.of("LD_LIBRARY_PATH", String.join(":", folders));
  }

  public Execution runOnce(Cell cell, Variant variant, Task task, String occasion)
      throws IOException {
    return run(cell, variant, task, Sampler.Batch.once(occasion)).get(0);
  }

  /**
   * The untouched program, run to its end with its blocks listed. On a board it gives most figures.
   */
  Execution firstRun(Cell cell) throws IOException {
    return firstRuns.get(
        cell.id(), () -> cell.runner().hasClock() ? list(cell) : listUnlessEndless(cell));
  }

  private Execution list(Cell cell) throws IOException {
    return runHashingOutput(cell, Sampler.Batch.watchingFiles("on its first run")).get(0);
  }

  /** Firmware often never returns. It runs briefly even so, which shows an early fault. */
  private Execution listUnlessEndless(Cell cell) throws IOException {
    if (timeoutOf(cell).compareTo(BRIEFLY) <= 0) return list(cell);
    try {
      return within(BRIEFLY).list(cell);
    } catch (NotMeasured failure) {
      if (failure.status() != Status.TIMEOUT) throw failure;
    }
    if (!builds.neverEnds(cell)) return list(cell);
    throw new NotMeasured(
        Status.UNSUPPORTED,
        "It never returns, so it has only its sizes. For other figures, put the loop's body in a"
            + " benchmark block, or end the loop.");
  }
}
