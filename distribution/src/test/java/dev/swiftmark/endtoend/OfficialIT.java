package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** A quick sample of what users do, on the compiler that they have. */
class OfficialIT {
  /** Strings are released through other functions of the runtime than objects are. */
  private static final String PROGRAM =
      """
      final class Ring { var next: Ring?, number = 0 }
      @inline(never) func close(_ number: Int) -> Ring {
        let ring = Ring()
        (ring.next, ring.number) = (ring, number)
        return ring
      }
      @inline(never) func pair(of text: String) -> (String, String) { (text, text) }
      @inline(never) func work(_ rounds: Int) -> Int {
        var bytes = 0
        for round in 0..<rounds {
          let (first, second) = pair(of: String(repeating: "y", count: 50 + round))
          bytes += first.utf8.count + second.utf8.count
          precondition(close(round).next?.number == round)
        }
        return bytes
      }
      precondition(work(100) == 19_900)
      """;

  @TempDir Path folder;
  private Swiftmark swiftmark;

  @BeforeEach
  void install() throws Exception {
    swiftmark = Swiftmark.in(folder).write("rings.swift", PROGRAM);
    swiftmark.write(".swift-version", Official.toolchain(swiftmark));
  }

  @ParameterizedTest
  @CsvSource({"linux-dynamic, O", "embedded-aarch64, Osize", "wasm-embedded, Onone"})
  void countsAreTheKnownOnesAndBalance(String target, String level) throws Exception {
    var run =
        swiftmark
            .run(
                "run rings.swift --format json --metric allocations,retains,releases,leaks",
                "--target=" + target,
                "--opt=" + level)
            .expect(0);

    assertThat(run.run().toolchains().get(0).origin()).isEqualTo("swift.org " + Official.VERSION);
    assertThat(run.scores("rings", "leaks")).containsExactly(100.0);
    assertThat(run.scores("rings", "allocations")).containsExactly(200.0);
    // This compiler's shared runtime crashes in the probe, so the next way of counting is taken.
    if (target.equals("linux-dynamic"))
      assertThat(run.results().get(0).methodName()).isEqualTo("--wrap, on the static runtime");
    double retains = run.scores("rings", "retains").get(0);
    assertThat(retains).isGreaterThanOrEqualTo(200);
    // Every reference is given up, but for the one by which each ring holds itself.
    assertThat(run.scores("rings", "releases")).containsExactly(200 + retains - 100);
  }

  @Test
  void anEmbeddedLibraryThatOwnsItsCodeIsLinkedAndCounted() throws Exception {
    var run =
        swiftmark
            .run(
                "run --format json --metric allocations,leaks --target embedded-aarch64 --opt"
                    + " Osize",
                EmbeddedIT.PROGRAMS.resolve("owner"))
            .expect(0);

    assertThat(run.scores("owner", "allocations")).containsExactly(10.0);
    assertThat(run.scores("owner", "leaks")).containsExactly(10.0);
  }

  @Test
  void explainChargesEachAllocationToItsLine() throws Exception {
    var outcome = swiftmark.run("explain rings.swift --target linux-dynamic --format json");

    assertThat(JsonMapper.shared().readTree(outcome.expect(0).stdout()).findParents("allocations"))
        .filteredOn(part -> part.has("location") && part.get("allocations").asInt() == 100)
        .extracting(part -> part.get("location").asString())
        .contains("rings.swift:3", "rings.swift:11");
  }

  @Test
  void inspectShowsAFunctionsInstructionsAndItsRetain() throws Exception {
    var outcome =
        swiftmark.run(
            "inspect arc/borrowed --function register --stage asm --target linux-dynamic");

    assertThat(outcome.expect(0).stdout()).contains("[retains 1", "swift_retain", "retq");
  }
}
