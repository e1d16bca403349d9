package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.binary.OwnBytes;
import dev.swiftmark.targets.binary.PaddedPaths;
import dev.swiftmark.targets.binary.Size;
import dev.swiftmark.targets.embedded.Guest;
import dev.swiftmark.targets.full.SharedLibraries;
import dev.swiftmark.targets.run.Execution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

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
  public Readings measure(Subject subject) throws IOException {
    Cell cell = subject.cell();
    Path program = workbench.builds().program(cell, variant());
    Size size = cell.target().size(program);
    Size reported =
        metric == Metric.SIZE ? detailed(size, program, cell) : deployed(size, program, cell);
    return Readings.of(
        metric,
        Reading.exact((double) reported.bytes(), Method.of(reported.method()), reported.details()));
  }

  private Size detailed(Size size, Path program, Cell cell) throws IOException {
    List<Path> objects = workbench.builds().ownObjects(cell);
    OptionalLong own = OwnBytes.of(program, objects);
    Size withOwn = own.isPresent() ? size.with(Size.OWN, own.getAsLong()) : size;
    return cell.runner().reportsPeaks()
        ? withPeaks(withOwn, cell, !OwnBytes.holdAnAllocator(program, objects))
        : withOwn;
  }

  private Size deployed(Size size, Path program, Cell cell) throws IOException {
    Map<String, Long> files = new LinkedHashMap<>(Map.of("program", size.bytes()));
    for (Path library : workbench.builds().libraries(cell, program))
      if (SharedLibraries.mustShip(library))
        files.put(library.getFileName().toString(), PaddedPaths.sizeWithout(library));
    // The program's own libraries change with its source, so their padding hides growth too.
    long padding = size.padding();
    for (Path library : SharedLibraries.beside(program)) padding += Size.of(library).padding();
    return new Size(
            files.values().stream().mapToLong(Long::longValue).sum(),
            files,
            size.method() + (files.size() > 1 ? "; libraries as the toolchain ships them" : ""))
        .with(Size.PADDING, padding);
  }

  /**
   * A program that does not end still has a size, and blocks do not run here, so both go without.
   */
  private Size withPeaks(Size size, Cell cell, boolean knowsTheHeap) throws IOException {
    try {
      // Firmware often never ends, and its size should not wait for that.
      boolean sizesOnly = cell.metrics().stream().allMatch(Metric::isOfTheBuild);
      Execution run = (sizesOnly ? workbench.within(Workbench.BRIEFLY) : workbench).firstRun(cell);
      Guest.End end = Guest.End.of(run);
      if (!run.all("block").isEmpty()) return size;
      return (knowsTheHeap ? size.with("peakHeap", end.peakHeap()) : size)
          .with("peakStack", end.peakStack());
    } catch (NotMeasured reportedWithTheMetricsThatNeedARun) {
      return size;
    }
  }
}
