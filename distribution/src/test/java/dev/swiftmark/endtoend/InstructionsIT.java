package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** With the machine's own Valgrind, or else with Debian's. */
class InstructionsIT {
  private static final String STATIC =
      " --format json --toolchain debian:sid --target linux-static";
  private static final String SPIN =
      """
      import Glibc
      import Swiftmark
      @inline(never) func spin(_ turns: Int) { for turn in 0..<turns { blackHole(turn) } }
      """;

  @TempDir Path folder;

  private static Result of(Swiftmark.Outcome run, String benchmark) {
    return run.results(benchmark, "instructions").get(0);
  }

  @Test
  void aBlockHasOneOperationsInstructionsWithoutItsSetUpAndPauses() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "b.swift",
                SPIN
                    + """
                    spin(100_000)
                    benchmark("nothing") {}
                    benchmark("spin", over: [1000, 2000, 4000]) { spin($0) }
                    benchmark("paused") { unmeasured { spin(9000) }; spin(1000) }
                    benchmark("state", setUp: { spin(9000); return 1000 }, tearDown: { _ in spin(500) }) { spin($0) }
                    benchmark("random", setUp: { Int.random(in: 100...900) }) { spin($0) }
                    benchmark("thread", cold: true) {
                      var thread = pthread_t()
                      pthread_create(&thread, nil, { _ in spin(100_000); return nil }, nil)
                      pthread_join(thread, nil)
                    }
                    """)
            .run("run b.swift --forks 5" + STATIC)
            .expect(0);

    double thousand = of(run, "b/spin/2000").value() - of(run, "b/spin/1000").value();
    assertThat(thousand % 1000).isZero();
    assertThat(of(run, "b/spin/4000").value() - of(run, "b/spin/2000").value())
        .isEqualTo(2 * thousand);
    assertThat(of(run, "b/nothing").value()).isIn(2.0, 3.0, 4.0);
    assertThat(of(run, "b/paused").value()).isBetween(thousand, thousand + 40);
    assertThat(of(run, "b/state").value()).isBetween(thousand, thousand + 40);
    assertThat(of(run, "b/state").isSampled()).isFalse();
    assertThat(of(run, "b/random").details()).containsEntry("noisy", true);
    assertThat(of(run, "b/thread").value()).isBetween(100 * thousand, 110 * thousand);
    assertThat(run.results().stream().filter(each -> each.benchmark().equals("b")))
        .extracting(each -> each.metric().id())
        .containsOnly("launch", "size", "size-deployed");
  }

  @Test
  void aBlockThatFailsByItselfIsNotBlamedOnValgrind() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "b.swift",
                """
                import Swiftmark
                var calls = 0
                try benchmark("late") { calls += 1; if calls == 500 { throw CancellationError() } }
                """)
            .run("run b.swift --metric instructions" + STATIC)
            .expect(3);

    assertThat(of(run, "b/late").reason())
        .contains("body threw", "CancellationError")
        .doesNotContain("Valgrind", "To see the message");
  }

  @Test
  void aProfileAddsUpToTheCountAndAChangeNamesItsLine() throws Exception {
    String program =
        """
        final class Dog { var name = "" }
        @inline(never) func adopt(_ count: Int) -> [Dog] {
          var dogs: [Dog] = []
          for _ in 0..<count { dogs.append(Dog()) }
          return dogs
        }
        let dogs = adopt(200)
        let names = (0..<%d).map { "the dog with the number \\($0)" }.sorted()
        print(dogs.count, names.count)
        """;
    var swiftmark =
        Swiftmark.in(folder)
            .write("few.swift", program.formatted(500))
            .write("many.swift", program.formatted(1500));
    String options = " --metric instructions" + STATIC;

    JsonNode profile =
        json(swiftmark.run("explain few.swift" + options).expect(0)).at("/explanations/0");
    JsonNode compared =
        json(swiftmark.run("compare few.swift many.swift --explain" + options).expect(1));

    double base = compared.at("/comparisons/0/base").asDouble();
    double candidate = compared.at("/comparisons/0/candidate").asDouble();
    assertThat(
            List.of(
                sum(profile, "lines", "instructions"),
                sum(profile, "work", "instructions"),
                sum(profile, "functions", "own")))
        .containsOnly(base);
    assertThat(profile.at("/lines/0/location").asString()).isEqualTo("few.swift:8");
    assertThat(profile.at("/lines/0/instructions").asDouble()).isGreaterThan(base / 2);
    assertThat(profile.get("lines").findValuesAsString("location")).contains("few.swift:4");
    assertThat(profile.get("functions").findValuesAsString("name"))
        .contains("adopt(_:)", "swift_allocObject");
    assertThat(profile.get("work").findValuesAsString("name"))
        .contains("allocation", "retain and release");
    JsonNode change = compared.at("/changes/0");
    assertThat(List.of(sum(change, "lines", "instructions"), sum(change, "functions", "own")))
        .containsOnly(candidate - base);
    assertThat(change.at("/lines/0/location").asString()).isEqualTo("many.swift:8");
  }

  private static JsonNode json(Swiftmark.Outcome outcome) {
    return JsonMapper.shared().readTree(outcome.stdout());
  }

  private static double sum(JsonNode explanation, String table, String column) {
    return explanation
        .get(table)
        .valueStream()
        .mapToDouble(row -> row.get(column).asDouble())
        .sum();
  }

  @Test
  void aProgramsCountIsTheSameAnywhereAndOneThatValgrindLosesKeepsItsOtherFigures()
      throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "words.swift",
                """
                import Glibc
                var words: [String: Int] = [:]
                for n in 0..<300 { words[String(repeating: "w", count: n), default: 0] += 1 }
                print(words.keys.sorted().joined().count, CommandLine.arguments, getenv("ABSENT") == nil)
                """)
            .write("other.swift", "import Glibc\nexecv(\"/bin/true\", [strdup(\"true\"), nil])\n");
    Path deep = Files.createDirectories(folder.resolve("a folder with 100% of a longer name"));

    var here =
        swiftmark.run("run words.swift other.swift --metric instructions,size" + STATIC).expect(0);
    var there =
        swiftmark
            .with("HOME", deep)
            .with("TMPDIR", deep)
            .with("VALGRIND_OPTS", "--no-such-option")
            .run("run words.swift --metric instructions" + STATIC)
            .expect(0);

    assertThat(of(here, "words").figure()).isEqualTo(of(there, "words").figure());
    assertThat(of(here, "words").isSampled()).isFalse();
    assertThat(of(here, "words").methodName()).contains("main to exit", "glibc 2.");
    assertThat(of(here, "other").status()).isEqualTo(Status.UNSUPPORTED);
    assertThat(of(here, "other").reason()).contains("replaces itself");
    assertThat(here.results("other", "size")).allMatch(Result::measured);
  }
}
