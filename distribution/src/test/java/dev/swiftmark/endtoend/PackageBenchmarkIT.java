package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.Status;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A suite for package-benchmark, whose dependency is at an address where nothing answers. */
class PackageBenchmarkIT {
  private static final String SCALED = "Cases/scaled (kind: dog, size: 2)";

  @TempDir Path folder;

  @Test
  void eachBenchmarkGetsItsOwnMetricsAndWhatFailsFailsAlone() throws Exception {
    Path root = folder.resolve("kennel");
    FileUtils.copyDirectory(new File("src/test/resources/suite"), root.toFile());
    Map<File, Long> before = filesIn(root);

    var run =
        Swiftmark.in(root)
            .run("run --toolchain debian:sid --format json --results", folder.resolve("results"))
            .expect(3);

    assertThat(filesIn(root)).isEqualTo(before);
    assertThat(run.results()).extracting(Result::target).containsOnly("linux-dynamic");
    assertThat(metricsOf(run, "Cases/empty"))
        .containsExactlyInAnyOrder("allocations", "retains", "releases", "leaks");
    assertThat(metricsOf(run, SCALED)).containsExactlyInAnyOrder("mallocs", "time");
    assertThat(metricsOf(run, "Cases/skipped")).isEmpty();
    assertThat(run.stderr()).containsOnlyOnce("no counterpart of the suite's threads");

    assertThat(run.scores("Cases/empty", "retains")).containsExactly(0.0);
    assertThat(run.scores("Cases/empty", "releases")).containsExactly(0.0);
    assertThat(run.scores("Cases/state", "retains")).containsExactly(0.0);
    Map.of("started", 3, "stopped", 4, "restarted", 5, "async", 6, "limited", 7, "last", 1)
        .forEach(
            (name, dogs) ->
                assertThat(run.scores("Cases/" + name, "mallocs"))
                    .as(name)
                    .containsExactly((double) dogs));
    assertThat(only(run, SCALED, "mallocs").score()).isEqualTo(2);
    assertThat(only(run, SCALED, "mallocs").details()).containsEntry("toleratedAmount", 0.5);
    assertThat(only(run, SCALED, "time").details()).containsKey("perSecond");
    assertThat(only(run, "Cases/limited", "time").measured()).isTrue();

    assertThat(run.scores("Cases/custom/barks", "custom")).containsExactly(8.0);
    assertThat(run.scores("Cases/custom/tricks", "custom")).containsExactly(9.0);
    assertThat(only(run, "Cases/naps", "context-switches").score()).isPositive();
    assertThat(only(run, "Cases/naps", "cpu").measured()).isTrue();
    assertThat(only(run, "Cases/naps", "syscalls"))
        .satisfiesAnyOf(
            counted -> assertThat(counted.score()).isEqualTo(1),
            refused -> assertThat(refused.reason()).contains("kernel or container refuses"));

    assertThat(run.results()).filteredOn(result -> result.status() == Status.FAILED).hasSize(4);
    assertThat(only(run, "Cases/errs", "mallocs").reason()).contains("no bone");
    assertThat(only(run, "Cases/throws", "mallocs").reason()).contains("body threw", "Stray");
    assertThat(only(run, "Cases/hooks", "mallocs").reason()).contains("teardown threw");
    assertThat(only(run, "Cases/crashes", "mallocs").reason()).contains("bitten");
  }

  private static Result only(Swiftmark.Outcome run, String benchmark, String metric) {
    return run.results(benchmark, metric).get(0);
  }

  private static List<String> metricsOf(Swiftmark.Outcome run, String benchmark) {
    return run.results().stream()
        .filter(result -> result.benchmark().equals(benchmark))
        .map(result -> result.metric().id())
        .toList();
  }

  private static Map<File, Long> filesIn(Path root) {
    Map<File, Long> times = new TreeMap<>();
    FileUtils.listFiles(root.toFile(), null, true)
        .forEach(file -> times.put(file, file.lastModified()));
    return times;
  }
}
