package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Setting;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.ObjectFiles;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.embedded.ControlFlow;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.host.AbsentHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the programs of cells. Each setting's recipe is worked out once. */
public final class Builds {
  private record SettingAtLevel(Setting.Id setting, Optimization level) {}

  private final BuildCache cache;
  private final Prerequisites prerequisites;
  private final Once<Setting.Id, Recipe> recipes = new Once<>();
  private final Once<SettingAtLevel, CountingWays> counting = new Once<>();
  private final Once<Path, List<Path>> libraries = new Once<>();

  Builds(BuildCache cache, Prerequisites prerequisites) {
    this.cache = cache;
    this.prerequisites = prerequisites;
  }

  public BuildCache cache() {
    return cache;
  }

  public Recipe recipe(Cell cell) throws IOException {
    if (cell.toolchain().host() instanceof AbsentHost absent)
      throw new NotMeasured(Status.UNSUPPORTED, absent.reason());
    return recipes.get(
        cell.setting().id(),
        () -> cell.target().recipe(cell.toolchain(), cell.runner(), prerequisites));
  }

  CountingWays counting(Cell cell) throws IOException {
    return counting.get(
        new SettingAtLevel(cell.setting().id(), cell.level()),
        () -> new CountingWays(recipe(cell).waysOfCounting()));
  }

  /**
   * Begins the build in the background. One that counts waits until its way of counting is known.
   */
  public void start(Cell cell, Variant variant) throws IOException {
    // This throws at once where the target cannot make the build.
    Step step = step(cell, variant);
    if (variant.counts())
      counting(cell).onceChosen(way -> cache.start(way.program(cell.build(), variant)));
    else cache.start(step);
  }

  /** Waits for the build, and returns its product. */
  public Path program(Cell cell, Variant variant) throws IOException {
    return cache.build(step(cell, variant));
  }

  /** Whether the program's code shows that it can neither return nor exit. */
  boolean neverEnds(Cell cell) throws IOException {
    List<Step> steps = recipe(cell).intermediateCode(cell.build());
    steps.forEach(cache::start);
    List<Path> files = new ArrayList<>();
    for (Step step : steps) files.add(cache.build(step));
    return ControlFlow.neverEnds(files);
  }

  /** The object files of the user's code that are linked into the plain program. */
  public List<Path> ownObjects(Cell cell) throws IOException {
    List<Path> objects = new ArrayList<>();
    for (ObjectFiles module : recipe(cell).ownObjects(cell.build())) {
      Path first = cache.build(module.step());
      module.names().forEach(name -> objects.add(first.resolveSibling(name)));
    }
    return objects;
  }

  /** The files that the program loads, and that another machine would lack. */
  public List<Path> libraries(Cell cell, Path program) throws IOException {
    return libraries.get(
        program, () -> NotMeasured.containing(() -> recipe(cell).libraries(program)));
  }

  /** What the cell's plain build read of the user's, as far as there was one. */
  Map<Path, String> outsideInputs(Cell cell) throws IOException {
    try {
      return cache.outsideInputs(step(cell, Variant.PLAIN));
    } catch (NotMeasured noBuild) {
      return Map.of();
    }
  }

  private Step step(Cell cell, Variant variant) throws IOException {
    Recipe recipe = variant.counts() ? counting(cell).current() : recipe(cell);
    return recipe.program(cell.build(), variant);
  }
}
