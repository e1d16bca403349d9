package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The bounds are wide, since the machine may be busy. */
class ProfileIT {
  private static final String OPTIONS = " --metric time --format json --toolchain debian:sid";
  private static final String SPIN =
      """
      import Glibc
      import Swiftmark
      @inline(__always) func spin(_ turns: Int) { var x = opaque(1); for _ in 0..<turns { x = x &* x &+ 3 }; blackHole(x) }
      @inline(never) func long(_ turns: Int) { spin(turns) }
      @inline(never) func short(_ turns: Int) { spin(turns + 1) }
      """;

  @TempDir Path folder;

  private static JsonNode json(Swiftmark.Outcome outcome) {
    return JsonMapper.shared().readTree(outcome.stdout());
  }

  private static double share(JsonNode profile, String table, String label, String column) {
    return profile
            .get(table)
            .valueStream()
            .filter(row -> row.valueStream().anyMatch(value -> value.asString().equals(label)))
            .mapToDouble(row -> row.get(column).asDouble())
            .sum()
        / profile.at("/totals/time").asDouble();
  }

  @Test
  void aBlockIsProfiledWithItsThreadsAndWithoutItsSetUpPausesAndWaits() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "b.swift",
                SPIN
                    + """
                    @inline(never) func unwanted() { spin(30_000) }
                    benchmark("paused", setUp: { unwanted() }) {
                      unmeasured { unwanted() }
                      long(opaque(90_000))
                      short(opaque(30_000))
                    }
                    benchmark("library") {
                      blackHole([UInt8](repeating: 1, count: opaque(100_000)))
                    }
                    benchmark("thread") {
                      var thread = pthread_t()
                      pthread_create(&thread, nil, { _ in long(opaque(3_000_000)); return nil }, nil)
                      pthread_join(thread, nil)
                      precondition(usleep(500) == 0 && poll(nil, 0, 1) == 0)
                    }
                    """);

    var all =
        json(swiftmark
                .run("explain b.swift --target linux-dynamic,linux-static" + OPTIONS)
                .expect(0))
            .get("explanations");

    assertThat(all).hasSize(6);
    for (int first = 0; first < all.size(); first += 3) {
      JsonNode paused = all.get(first);
      assertThat(paused.at("/samples/count").asLong()).isGreaterThan(100);
      assertThat(share(paused, "functions", "long(_:)", "own")).isBetween(0.6, 0.9);
      assertThat(share(paused, "functions", "short(_:)", "own")).isBetween(0.1, 0.4);
      assertThat(share(paused, "functions", "unwanted()", "inclusive")).isZero();
      assertThat(share(paused, "lines", "b.swift:3", "time")).isGreaterThan(0.9);
      assertThat(share(all.get(first + 1), "lines", "b.swift:13", "time")).isGreaterThan(0.9);
      assertThat(share(all.get(first + 2), "functions", "long(_:)", "own")).isGreaterThan(0.75);
    }
  }

  @Test
  void aChangeInAProgramNamesItsFunction() throws Exception {
    String program = SPIN + "short(opaque(1_000_000))\nlong(opaque(%d))\n";
    var swiftmark =
        Swiftmark.in(folder)
            .write("few.swift", program.formatted(1_000_000))
            .write("many.swift", program.formatted(12_000_000));

    JsonNode change =
        json(swiftmark
                .run("compare few.swift many.swift --explain --target linux-dynamic" + OPTIONS)
                .expect(1))
            .at("/changes/0");

    assertThat(change.at("/functions/0/name").asString()).isEqualTo("long(_:)");
    assertThat(change.at("/functions/0/own").asDouble()).isPositive();
    assertThat(change.at("/lines/0/location").asString()).isEqualTo("many.swift:3");
  }

  @Test
  void aRuntimeAndABoardSayWhyTheyHaveNoProfile() throws Exception {
    var outcome =
        Swiftmark.in(folder)
            .write("p.swift", "print(1)")
            .run("explain p.swift --target wasm-embedded,embedded-cortex-m4" + OPTIONS)
            .expect(2);

    assertThat(json(outcome).findValuesAsString("status"))
        .containsExactly("unsupported", "unsupported");
    assertThat(outcome.stdout()).contains("runs in a runtime", "no real time");
  }
}
