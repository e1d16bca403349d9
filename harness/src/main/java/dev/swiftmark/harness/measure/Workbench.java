package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builds and runs the programs of cells. */
final class Workbench {
  private final Host host;
  private final BuildCache cache;
  private final Kits kits;
  private final Duration timeout;
  private final Map<String, Future<Recipe>> recipes = new ConcurrentHashMap<>();
  private final Map<String, Future<Launcher>> launchers = new ConcurrentHashMap<>();
  private final Map<String, Future<String>> versions = new ConcurrentHashMap<>();
  private final Map<Cell, Future<Execution>> firstRuns =
      Collections.synchronizedMap(new IdentityHashMap<>());

  Workbench(Host host, BuildCache cache, Kits kits, Duration timeout) {
    this.host = host;
    this.cache = cache;
    this.kits = kits;
    this.timeout = timeout;
  }

  Workbench within(Duration otherTimeout) {
    return new Workbench(host, cache, kits, otherTimeout);
  }

  Host host() {
    return host;
  }

  BuildCache cache() {
    return cache;
  }

  /**
   * Downloads come before the builds, one at a time. What cannot be had is reported with its cells.
   */
  void fetchWhatItNeeds(Cell cell, boolean toRun) throws IOException {
    if (NotMeasured.isPossible(() -> recipe(cell)) && toRun)
      NotMeasured.isPossible(() -> launcher(cell));
  }

  Recipe recipe(Cell cell) throws IOException {
    return once(recipes, cell.setting(), () -> cell.target().recipe(cell.toolchain(), kits));
  }

  Launcher launcher(Cell cell) throws IOException {
    return once(launchers, cell.setting(), () -> cell.runner().launcher(cell.toolchain(), kits));
  }

  /** Empty for a native program. */
  String engineVersion(Cell cell) throws IOException {
    Optional<Launcher.Engine> engine = launcher(cell).engine();
    if (engine.isEmpty()) return "";
    return once(
        versions,
        cell.setting(),
        () -> {
          Matcher number =
              Pattern.compile("\\d+(\\.\\d+)+").matcher(host.run(engine.get().version()).stdout());
          return number.find() ? number.group() : "of unknown version";
        });
  }

  /** Ends the method of a figure that depends on the runtime or emulator. */
  String engine(Cell cell) throws IOException {
    String version = engineVersion(cell);
    return launcher(cell)
        .engine()
        .map(engine -> "; " + cell.runner().id() + " " + version + ", " + engine.mode())
        .orElse("");
  }

  void prepare(Cell cell, Variant variant) throws IOException {
    cache.start(recipe(cell).program(cell.build(), variant));
  }

  void prepareSampler(Cell cell) {
    cache.start(Sampler.step(cell.toolchain()));
  }

  Path build(Cell cell, Variant variant) throws IOException {
    return cache.build(recipe(cell).program(cell.build(), variant));
  }

  List<Execution> run(Cell cell, Path program, Task task, Sampler.Batch batch) throws IOException {
    Launcher launcher = launcher(cell);
    Sampler sampler =
        new Sampler(host, cache.build(Sampler.step(cell.toolchain())), launcher, timeout);
    return sampler.run(launcher.start(program, task, cell.arguments()), batch);
  }

  Execution runOnce(Cell cell, Variant variant, Task task, String occasion) throws IOException {
    return run(cell, build(cell, variant), task, Sampler.Batch.once(occasion)).get(0);
  }

  /**
   * The untouched program, run to its end with its blocks listed. On a board it gives most figures.
   */
  Execution firstRun(Cell cell) throws IOException {
    return once(firstRuns, cell, () -> runOnce(cell, Variant.PLAIN, Task.LIST, "on its first run"));
  }

  /** A failure is remembered too. */
  private static <K, V> V once(Map<K, Future<V>> done, K key, Callable<V> work) throws IOException {
    return Threads.await(done.computeIfAbsent(key, unused -> Threads.UNBOUNDED.submit(work)));
  }
}
