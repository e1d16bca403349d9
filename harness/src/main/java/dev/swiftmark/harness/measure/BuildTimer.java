package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.build.FreshBuilds;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.TimedBuild;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.toolchains.base.Scratch;
import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;

/** Times the compiler, and so needs no runner. */
record BuildTimer(Metric metric, BiFunction<Recipe, Build, TimedBuild> steps, Scratch scratch)
    implements Meter.Sampled {
  @Override
  public List<Metric> metrics() {
    return List.of(metric);
  }

  @Override
  public boolean appliesTo(Subject.Kind kind) {
    return kind != Subject.Kind.BLOCK;
  }

  @Override
  public boolean runsTheProgram() {
    return false;
  }

  @Override
  public Sampling begin(Workbench workbench, Subject subject) throws IOException {
    Cell cell = subject.cell();
    return new BuildSampling(
        metric,
        steps.apply(workbench.builds().recipe(cell), cell.build()),
        new FreshBuilds(workbench.builds().cache(), scratch),
        workbench.builds().cache().build(Sampler.step(cell.toolchain(), List.of())));
  }
}
