package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.binary.Size;
import dev.swiftmark.targets.full.SharedLibraries;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads sizes from the program as it would ship. */
record SizeMeter(Workbench workbench, Metric metric) implements Meter.Exact {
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
  public Map<Metric, Reading> measure(Subject subject) throws IOException {
    Target target = subject.cell().target();
    Path program = workbench.build(subject.cell(), variant());
    Size size =
        metric == Metric.SIZE && target.isBoard()
            ? withPeaks(target.size(program), subject.cell())
            : target.size(program);
    if (metric == Metric.SIZE)
      return Map.of(metric, Reading.exact((double) size.bytes(), size.method(), size.details()));
    Map<String, Long> files = new LinkedHashMap<>(Map.of("program", size.bytes()));
    for (Path library : workbench.libraries(subject.cell(), program))
      if (SharedLibraries.mustShip(library))
        files.put(library.getFileName().toString(), Files.size(library));
    double total = files.values().stream().mapToDouble(Long::doubleValue).sum();
    return Map.of(
        metric,
        Reading.exact(
            total,
            size.method() + (files.size() > 1 ? "; libraries as the toolchain ships them" : ""),
            files));
  }

  /**
   * A program that does not end still has a size, and blocks do not run here, so both go without.
   */
  private Size withPeaks(Size size, Cell cell) throws IOException {
    try {
      Execution run = workbench.firstRun(cell);
      Report end = run.require("end", "");
      return run.all("block").isEmpty()
          ? size.with("peakHeap", end.number(2)).with("peakStack", end.number(3))
          : size;
    } catch (NotMeasured reportedWithTheMetricsThatNeedARun) {
      return size;
    }
  }
}
