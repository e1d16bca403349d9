package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Builds and runs the programs of cells. */
record Workbench(Host host, BuildCache cache, Duration timeout) {
  void prepare(Cell cell, Variant variant) {
    cache.start(cell.program(variant));
  }

  void prepareSampler(Cell cell) {
    cache.start(Sampler.step(cell.toolchain()));
  }

  Path build(Cell cell, Variant variant) throws IOException {
    return cache.build(cell.program(variant));
  }

  List<Execution> run(Cell cell, Path program, Task task, Sampler.Batch batch) throws IOException {
    Sampler sampler = new Sampler(host, cache.build(Sampler.step(cell.toolchain())), timeout);
    return sampler.run(cell.runner().start(program, task, cell.arguments()), batch);
  }

  Execution runOnce(Cell cell, Variant variant, Task task, String occasion) throws IOException {
    return run(cell, build(cell, variant), task, Sampler.Batch.once(occasion)).get(0);
  }
}
