package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.Status;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** A tiny suite in the format of Swift's own. */
class SwiftSuiteIT {
  @TempDir Path folder;
  private Swiftmark swiftmark;

  @BeforeEach
  void checkOut() throws Exception {
    FileUtils.copyDirectory(Path.of("src/test/resources/swift-suite").toFile(), folder.toFile());
    swiftmark = Swiftmark.in(folder);
  }

  @Test
  void oneOperationIsOneOfNAndWhatFailsFailsAlone() throws Exception {
    var run =
        swiftmark.run("run --toolchain debian:sid --metric allocations --format json").expect(3);

    assertThat(run.results()).extracting(Result::target).containsOnly("linux-dynamic");
    assertThat(run.scores("Dogs/Dog.breed", "allocations")).containsExactly(3.0);
    assertThat(run.scores("Dogs/Dog.beforeLoop", "allocations")).containsExactly(1.5);
    assertThat(run.scores("Dogs/Dog.kennel", "allocations")).containsExactly(1.0);
    assertThat(run.scores("Split/Cats", "allocations")).containsExactly(2.0);
    assertThat(only(run, "Dogs/Dog.module").measured()).isTrue();
    assertThat(only(run, "Dogs/Dog.wrong").reason())
        .contains("block's body", "Wrong at single-source/Dogs.swift:");
    assertThat(only(run, "Dogs/Dog.untidy").reason()).contains("tearDown");
    assertThat(only(run, "Broken").reason()).contains("cannot find 'undeclared'");
    assertThat(only(run, "Dogs/Dog.elsewhere").status()).isEqualTo(Status.UNSUPPORTED);
    assertThat(only(run, "Absent").status()).isEqualTo(Status.UNSUPPORTED);
    assertThat(run.results())
        .extracting(Result::benchmark)
        .doesNotContain("Dogs/Dog.nap", "Resting", "Resting/Resting");
    assertThat(run.stderr()).contains("--skip-tags none");
  }

  private static Result only(Swiftmark.Outcome run, String benchmark) {
    return run.results(benchmark, "allocations").get(0);
  }

  @Test
  void theLegacyFactorMultipliesATime() throws Exception {
    var run = swiftmark.measure("Dogs --tags unstable --metric time").expect(0);

    assertThat(run.results())
        .singleElement()
        .satisfies(
            nap -> {
              assertThat(nap.benchmark()).isEqualTo("Dogs/Dog.nap");
              // No sleep of a millisecond is shorter than that, whatever the machine is doing.
              assertThat(nap.score()).isGreaterThanOrEqualTo(1e9);
              assertThat(nap.details()).containsEntry("legacyFactor", 1000);
            });
  }

  @Test
  void explainChargesTheSuitesOwnLines() throws Exception {
    var outcome =
        swiftmark.run(
            "explain --toolchain debian:sid --filter Cats --metric allocations --format json"
                + " multi-source");

    assertThat(JsonMapper.shared().readTree(outcome.expect(0).stdout()).findParents("location"))
        .filteredOn(part -> part.path("allocations").asInt(0) == 2)
        .extracting(part -> part.get("location").asString())
        .isNotEmpty()
        .allMatch(location -> location.startsWith("multi-source/Split/"));
  }

  @Test
  void aSuiteThatTakesWasmForDarwinRunsThereUnchanged() throws Exception {
    var run =
        swiftmark.run(
            "run Split --toolchain debian:sid --metric allocations --format json --sdk",
            StandIns.realWasmSdk());

    assertThat(run.expect(0).results()).extracting(Result::target).containsExactly("wasm");
    assertThat(run.scores("Split/Cats", "allocations")).containsExactly(2.0);
  }
}
