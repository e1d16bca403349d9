package dev.swiftmark.harness.build;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/**
 * Runs build steps, each at most once while its inputs stay the same, whichever thread or process
 * asks first.
 *
 * <p>A finished folder is never built in again, since another process may be using it. It records
 * what its commands read from outside the cache. If that has changed, the changes name the next
 * folder to try, so each state of the inputs has a folder, and undoing an edit finds the old one.
 */
public final class BuildCache {
  private static final String DONE = ".done";
  private static final Pattern FOLDER_OF_A_STEP =
      Pattern.compile(Pattern.quote(Step.CACHE) + "/builds/(\\p{XDigit}{32})");

  /** The identity covers all that the product was made from, and so keys the steps after it. */
  private record Built(Path folder, String identity, OutsideInputs read) {}

  private final Cache cache;
  private final String modules;
  private final FileStates states = new FileStates();
  private final Map<String, Future<Path>> started = new ConcurrentHashMap<>();
  private final Map<String, Built> built = new ConcurrentHashMap<>();

  public BuildCache(Cache cache) {
    this.cache = cache;
    modules =
        cache.root() + "/modules/" + new Digest().add(cache.root()).finish().substring(0, 8) + "-";
  }

  /** Begins the step in the background. The host decides how many commands run at once. */
  public void start(Step step) {
    Future<Path> unused = future(step);
  }

  private Future<Path> future(Step step) {
    return started.computeIfAbsent(step.key(), key -> Threads.UNBOUNDED.submit(() -> make(step)));
  }

  /** Returns the step's product, or throws {@link NotMeasured} with the compiler's message. */
  public Path build(Step step) throws IOException {
    return Threads.await(future(step));
  }

  /**
   * The user's files that the step and those before it read, each with the hash of its content
   * then. The toolchain's and the system's are left out. It waits for steps that were begun, and
   * begins none. One that failed adds nothing.
   */
  public Map<Path, String> outsideInputs(Step step) throws IOException {
    Map<Path, String> inputs = new HashMap<>();
    collect(step, new HashSet<>(), inputs);
    return inputs;
  }

  private void collect(Step step, Set<String> seen, Map<Path, String> inputs) throws IOException {
    Future<Path> begun = started.get(step.key());
    if (begun == null || !seen.add(step.key())) return;
    if (succeeds(begun)) inputs.putAll(builtFor(step.key()).read().sources());
    for (Step input : step.inputs()) collect(input, seen, inputs);
  }

  /** Waits for what was begun and then not needed, so that nothing builds during a timing. */
  public void finish() throws IOException {
    for (int seen = 0; seen < started.size(); ) {
      seen = started.size();
      for (Future<Path> step : started.values()) succeeds(step);
    }
  }

  private static boolean succeeds(Future<Path> step) throws IOException {
    return NotMeasured.isPossible(() -> Threads.await(step));
  }

  private Path make(Step step) throws IOException {
    step.inputs().forEach(this::start);
    Digest withInputs = new Digest().add(step.key());
    for (Step input : step.inputs()) {
      build(input);
      withInputs.add(builtFor(input.key()).identity());
    }
    String first = withInputs.finish();
    String name = first;
    while (true) {
      Path folder = cache.root().resolve("builds").resolve(name);
      Optional<OutsideInputs> fresh = runUnlessDone(step, folder);
      OutsideInputs read =
          fresh.isPresent() ? fresh.get() : OutsideInputs.read(folder.resolve(DONE));
      cache.touch(folder);
      SortedSet<String> changes = new TreeSet<>();
      if (fresh.isEmpty())
        read.changes(states).forEach((input, now) -> changes.add(input.path() + " " + now));
      if (changes.isEmpty()) {
        built.put(step.key(), new Built(folder, first + read.hash(), read));
        return folder.resolve(step.product());
      }
      name = new Digest().add(name).add(changes).finish();
    }
  }

  /** Returns what the step read, if it ran. */
  private Optional<OutsideInputs> runUnlessDone(Step step, Path folder) throws IOException {
    if (isDone(step, folder)) return Optional.empty();
    // Built in place and marked at the end, so that what --verbose prints can be run again.
    try (Lock held = Lock.exclusive(Path.of(Files.createDirectories(folder) + ".lock"), () -> {})) {
      if (isDone(step, folder)) return Optional.empty();
      // An attempt that failed or was killed can have left a product, or a report of its inputs.
      FileUtils.cleanDirectory(folder.toFile());
      OutsideInputs read =
          step.host() instanceof LocalHost ? runHere(step, folder) : runElsewhere(step, folder);
      if (!Files.exists(folder.resolve(step.product()))) {
        throw new NotMeasured(
            Status.FAILED,
            step.title() + " made no " + step.product() + ". Check the -Xswiftc flags.");
      }
      cache.count(folder);
      read.write(folder.resolve(DONE));
      return Optional.of(read);
    }
  }

  private OutsideInputs runHere(Step step, Path folder) throws IOException {
    NamedPaths named = new NamedPaths(step, cache);
    String usual = Step.moduleCacheOf(step.toolchain());
    ModuleCache fit = ModuleCache.fitFor(named, Path.of(locate(usual)), states);
    cache.touch(folder);
    Instant began = FileStates.lastChange(folder);
    UnaryOperator<String> locate =
        word -> word.equals(usual) ? fit.folder().toString() : locate(word, step, folder);
    Optional<Set<Path>> reported;
    try {
      reported = new StepRunner(locate, true, this::builds, Host::run).run(step);
    } catch (NotMeasured failed) {
      // A compile that fails has still filled the module cache.
      if (step.usesModuleCache())
        fit.note(
            OutsideInputs.observe(
                named, DependencyFiles.leftBySwiftc(step, folder), began, states));
      throw failed;
    }
    OutsideInputs read = OutsideInputs.observe(named, reported, began, states);
    if (step.usesModuleCache()) fit.note(read);
    return read;
  }

  /** A container sees none of this machine's files, and its image is part of every key. */
  private OutsideInputs runElsewhere(Step step, Path folder) throws IOException {
    new StepRunner(word -> locate(word, step, folder), false, this::builds, Host::run).run(step);
    return OutsideInputs.NONE;
  }

  private static boolean isDone(Step step, Path folder) {
    return Files.exists(folder.resolve(DONE)) && Files.exists(folder.resolve(step.product()));
  }

  private Built builtFor(String key) {
    return requireNonNull(built.get(key));
  }

  boolean builds(Step step) throws IOException {
    return succeeds(future(step));
  }

  private String locate(String word, Step running, Path itsFolder) {
    return locate(word.replace(running.folder(), itsFolder.toString()));
  }

  /** The steps that the word names must have been built. */
  String locate(String word) {
    return FOLDER_OF_A_STEP
        .matcher(word)
        .replaceAll(step -> Matcher.quoteReplacement(builtFor(step.group(1)).folder().toString()))
        .replace(Step.MODULES, modules);
  }
}
