package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.binary.Size;
import dev.swiftmark.targets.build.Variant;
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
  public Variant variant() {
    return Variant.PLAIN;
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
    Size size = target.size(program);
    if (metric == Metric.SIZE)
      return Map.of(metric, Reading.exact((double) size.bytes(), size.method(), size.details()));
    Map<String, Long> files = new LinkedHashMap<>(Map.of("program", size.bytes()));
    for (Path library : target.sharedLibraries(program))
      files.put(library.getFileName().toString(), Files.size(library));
    double total = files.values().stream().mapToDouble(Long::doubleValue).sum();
    return Map.of(
        metric,
        Reading.exact(total, size.method() + "; libraries as the toolchain ships them", files));
  }
}
