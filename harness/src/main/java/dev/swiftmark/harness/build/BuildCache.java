package dev.swiftmark.harness.build;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/** Runs build steps, each at most once for its key, whichever thread or process asks first. */
public final class BuildCache {
  private static final String DONE = ".done";

  private final Cache cache;
  private final String modules;

  private final Map<String, Future<Path>> started = new ConcurrentHashMap<>();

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
    Path folder = Path.of(locate(step.folder()));
    Path product = folder.resolve(step.product());
    if (isDone(folder, product)) {
      cache.touch(folder);
      return product;
    }
    step.inputs().forEach(this::start);
    for (Step input : step.inputs()) build(input);
    // Built in place and marked at the end, so that what --verbose prints can be run again.
    try (Lock held = Lock.exclusive(Path.of(Files.createDirectories(folder) + ".lock"), () -> {})) {
      if (isDone(folder, product)) return product;
      new StepRunner(this::locate, this::builds, Host::run).run(step);
      if (!Files.exists(product)) {
        throw new NotMeasured(
            Status.FAILED,
            step.title() + " made no " + step.product() + ". Check the -Xswiftc flags.");
      }
      cache.count(folder);
      Files.write(folder.resolve(DONE), new byte[0]);
      return product;
    }
  }

  private static boolean isDone(Path folder, Path product) {
    return Files.exists(folder.resolve(DONE)) && Files.exists(product);
  }

  boolean builds(Step step) throws IOException {
    return succeeds(future(step));
  }

  String locate(String word) {
    return word.replace(Step.CACHE, cache.root().toString()).replace(Step.MODULES, modules);
  }
}
