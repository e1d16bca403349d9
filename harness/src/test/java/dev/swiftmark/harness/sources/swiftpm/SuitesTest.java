package dev.swiftmark.harness.sources.swiftpm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class SuitesTest {
  @TempDir Path root;

  private Path manifest(String folder, String text) throws IOException {
    FileUtils.write(root.resolve(folder).resolve("Package.swift").toFile(), text, UTF_8);
    return root.resolve(folder);
  }

  @Test
  void aRepositorysOwnSuitesAreFoundAndThoseOfOthersAreNot() throws IOException {
    manifest("", "");
    Path shared = manifest("Benchmarks", "package-benchmark");
    Path nested = manifest("Benchmarks/NoTraits", "BenchmarkPlugin");
    Path other = manifest("Tests/Performance", "ordo-one/benchmark");
    manifest("Benchmarks/Plain", "");
    manifest("Vendor/parser", "BenchmarkPlugin");
    manifest("Vendor/parser/Benchmarks", "BenchmarkPlugin");
    manifest(".build/checkouts/Benchmarks", "BenchmarkPlugin");

    assertThat(Suites.packagesIn(root)).containsExactly(shared, nested, other);
    assertThat(Suites.packagesIn(shared)).containsExactly(shared, nested);
    assertThat(Suites.homeOf(nested)).isEqualTo(root);
  }

  private static Optional<String> identity(String identity, String url, String product) {
    return StandIn.identityIn(
        JsonMapper.shared()
            .readTree(
                """
                {"dependencies": [{"identity": "%s", "url": "%s"}], "targets": [{"product_dependencies": ["%s"]}]}
                """
                    .formatted(identity, url, product)));
  }

  @Test
  void theDependencyIsKnownUnderEachOfItsNames() {
    assertThat(identity("package-benchmark", "git@host:fork/package-benchmark.git", "Benchmark"))
        .contains("package-benchmark");
    assertThat(identity("benchmark", "https://host/ordo-one/benchmark", "Benchmark")).isPresent();
    assertThat(identity("benchmark", "https://host/fork/benchmark", "BenchmarkPlugin")).isPresent();
    assertThat(identity("ordo-one.package-benchmark", "", "Benchmark")).isPresent();
    assertThat(identity("benchmark", "https://host/other/benchmark", "Benchmark")).isEmpty();
    assertThat(identity("swift-benchmark", "https://host/swift-benchmark", "Benchmark")).isEmpty();
  }
}
