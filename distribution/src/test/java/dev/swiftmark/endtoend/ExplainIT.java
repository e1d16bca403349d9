package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ExplainIT {
  private static final List<String> BY_LINE =
      List.of(
          "retains",
          "releases",
          "allocations",
          "arc-noops",
          "mallocs",
          "allocated-bytes",
          "peak-heap");
  private static final String LITERAL = "help text ".repeat(100);

  @TempDir Path folder;

  private static double sum(JsonNode parts, String field) {
    return parts.valueStream().mapToDouble(part -> part.get(field).asDouble()).sum();
  }

  private static JsonNode at(JsonNode parts, String location) {
    return parts
        .valueStream()
        .filter(part -> part.get("location").asString().equals(location))
        .findFirst()
        .orElseThrow();
  }

  private static Map<String, Double> mallocsByPath(JsonNode explanation) {
    Map<String, Double> mallocs = new HashMap<>();
    for (JsonNode path : explanation.get("paths")) {
      StringJoiner frames = new StringJoiner(" ");
      for (JsonNode frame : path.get("frames"))
        frames.add(frame.get("function").asString() + ":" + frame.get("line"));
      mallocs.put(frames.toString(), path.get("figures").path("mallocs").asDouble(0));
    }
    return mallocs;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "debian:trixie | linux-dynamic,linux-static",
        "debian:sid |"
            + " linux-static-stdlib,wasm-embedded,embedded-cortex-m4,embedded-riscv32,embedded-aarch64"
      })
  void thePartsAreChargedToTheRightLinesAndAddUpToARunsTotals(String toolchain, String targets)
      throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "app/Pärt.swift",
                """
                final class Node { var other: Node? }
                @inline(never) func tangle() -> Node {
                  let node = Node()
                  node.other = node
                  return node
                }
                @inline(never) func lose(_ depth: Int) {
                  guard depth > 0 else { return }
                  latest = .allocate(byteCount: 100, alignment: 8)
                  lose(depth - 1)
                  if latest != nil { latest = nil }
                }
                var latest: UnsafeMutableRawPointer?
                """)
            .write(
                "app/main.swift",
                """
                var names: [String: Int] = [:]
                for i in 0..<30 { names["a name that is not short \\(i)"] = i }
                for _ in 0..<50 { precondition(tangle().other != nil) }
                for _ in 0..<3 { precondition(tangle().other != nil) }
                lose(40)
                let help: StaticString = "%s"
                print(help)
                """
                    .formatted(LITERAL));
    String options = " app --format json --toolchain " + toolchain + " --target " + targets;

    var run =
        swiftmark
            .run("run --metric leaks,leaked-bytes,size," + String.join(",", BY_LINE) + options)
            .expect(0);
    JsonNode all =
        JsonMapper.shared()
            .readTree(swiftmark.run("explain" + options).expect(0).stdout())
            .get("explanations");

    assertThat(all.size()).isEqualTo(run.scores("app", "size").size());
    for (int cell = 0; cell < all.size(); cell++) {
      JsonNode one = all.get(cell);
      for (String metric : BY_LINE)
        assertThat(sum(one.get("lines"), metric)).isEqualTo(run.scores("app", metric).get(cell));
      // Nothing is left over for the row that makes up the total.
      assertThat(one.get("lines").findValuesAsString("location"))
          .allMatch(location -> location.contains(".swift:"));
      assertThat(at(one.get("lines"), "main.swift:2").get("allocations").asDouble())
          .isGreaterThanOrEqualTo(30);
      assertThat(at(one.get("leaks"), "Pärt.swift:3").get("type").asString())
          .isEqualTo("main.Node");
      assertThat(sum(one.get("leaks"), "count"))
          .isEqualTo(run.scores("app", "leaks").get(cell))
          .isEqualTo(53);
      assertThat(at(one.get("leaks"), "Pärt.swift:9").get("leaked-bytes").asDouble())
          .isEqualTo(4000);
      assertThat(sum(one.get("leaks"), "leaked-bytes"))
          .isEqualTo(run.scores("app", "leaked-bytes").get(cell));
      assertThat(mallocsByPath(one))
          .containsEntry("main:3 tangle():3", 50.0)
          .containsEntry("main:4 tangle():3", 3.0)
          .containsEntry("main:5 lose(_:):9", 40.0);
      // A static runtime fills the list with larger symbols.
      if (!one.get("target").asString().contains("static"))
        assertThat(one.get("symbols").valueStream())
            .filteredOn(symbol -> symbol.get("name").asString().equals("(literals of main)"))
            .singleElement()
            .satisfies(literals -> assertThat(literals.get("bytes").asInt()).isBetween(1001, 1200));
      for (String list : List.of("symbols", "modules")) {
        assertThat(sum(one.get(list), "bytes")).isEqualTo(run.scores("app", "size").get(cell));
        assertThat(one.get(list).findValues("bytes")).allMatch(bytes -> bytes.asLong() >= 0);
      }
      assertThat(one.get("modules").findValuesAsString("name")).contains("main", "Swift");
    }
  }

  @Test
  void blocksAreExplainedPerOperationAcrossAwaitsAndMacros() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "ops.swift",
                """
                import Swiftmark
                final class Dog {}
                var kept = (0..<100).map { _ in Dog() }
                benchmark("two") {
                  blackHole(Dog())
                  kept.append(Dog())
                }
                benchmark("peak") {
                  let held = [UInt8](repeating: 1, count: opaque(9968))
                  blackHole([UInt8](repeating: 1, count: opaque(4968)))
                  blackHole([UInt8](repeating: 1, count: opaque(268)))
                  blackHole(held)
                }
                @inline(never) func fetch() async { await Task.yield(); blackHole(Dog()) }
                await benchmark("await") { await fetch() }
                import Observation
                @Observable final class Kennel {
                  var size = 0
                }
                let kennel = Kennel()
                benchmark("macro") { kennel.size += 1 }
                benchmark("fresh", setUp: { [Dog()] }) { dogs in
                  unmeasured { blackHole(Dog()) }
                  blackHole(dogs.map { _ in
                    Dog()
                  })
                }
                """);

    String text = swiftmark.run("explain ops.swift --toolchain debian:sid").expect(0).stdout();

    assertThat(text)
        .contains("# ops/two on debian:sid linux-dynamic O, per operation", "main.Dog")
        .containsPattern(" 1 +1 +16 +0 +\\d+ +ops.swift:5 +blackHole")
        .containsPattern("\n +1 +16 +main.Dog +ops.swift:6")
        .containsPattern(" 10000 +0 +10000 +ops.swift:9 ")
        .containsPattern(" 5000 +0 +5000 +ops.swift:10 ")
        .containsPattern(" 300 +0 +0 +ops.swift:11 ")
        .containsPattern("ops.swift:14 +fetch\\(\\)\n +from ops.swift:15 ")
        .contains("ops.swift:18  var size = 0")
        .containsPattern(" 1 +1 +40 +\\d+ +40 +ops.swift:24 ")
        .containsPattern(" 1 +1 +16 +\\d+ +16 +ops.swift:25 ")
        .doesNotContain("ops.swift:23 ", "ops.swift:3 ", "ops.swift:1 ", "$s4main");
  }
}
