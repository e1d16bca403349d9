package dev.swiftmark.harness.sources.swiftpm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.sources.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarkPlacesTest {
  @ParameterizedTest
  @CsvSource({
    "., Benchmarks",
    "Package.swift, Benchmarks",
    "Benchmarks/a.swift, Benchmarks",
    "Benchmarks/Package.swift, Benchmarks",
    "Perf/b.swift, Perf",
    "PerformanceTests, PerformanceTests",
    "PerformanceTests/Sources/Suite, PerformanceTests",
    "Examples,",
    "tool,"
  })
  void theCodeUnderABenchmarkIsNeverAmongItsFiles(
      String name, @Nullable String place, @TempDir Path root) throws IOException {
    for (String file :
        List.of(
            "Package.swift",
            "Benchmarks/a.swift",
            "Perf/b.swift",
            "Sources/tool/main.swift",
            "PerformanceTests/Sources/Suite/c.swift"))
      FileUtils.write(root.resolve(file).toFile(), "", UTF_8);
    for (String inner : List.of("Benchmarks", "PerformanceTests", "Examples"))
      FileUtils.write(
          root.resolve(inner + "/Package.swift").toFile(), ".package(path: \"../\")", UTF_8);

    assertThat(BenchmarkPlaces.of(Project.around(root), name))
        .isEqualTo(Optional.ofNullable(place).map(root::resolve));
  }
}
