package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ExplainIT {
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
                """)
            .write(
                "app/main.swift",
                """
                var names: [String: Int] = [:]
                for i in 0..<30 { names["a name that is not short \\(i)"] = i }
                for _ in 0..<50 { precondition(tangle().other != nil) }
                """);
    String options = " app --format json --toolchain " + toolchain + " --target " + targets;

    var run =
        swiftmark.run("run --metric retains,releases,allocations,leaks,size" + options).expect(0);
    JsonNode all =
        JsonMapper.shared()
            .readTree(swiftmark.run("explain" + options).expect(0).stdout())
            .get("explanations");

    assertThat(all.size()).isEqualTo(run.scores("app", "size").size());
    for (int cell = 0; cell < all.size(); cell++) {
      JsonNode one = all.get(cell);
      for (String metric : List.of("retains", "releases", "allocations"))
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
          .isEqualTo(50);
      for (String list : List.of("symbols", "modules")) {
        assertThat(sum(one.get(list), "bytes")).isEqualTo(run.scores("app", "size").get(cell));
        assertThat(one.get(list).findValues("bytes")).allMatch(bytes -> bytes.asLong() >= 0);
      }
      assertThat(one.get("modules").findValuesAsString("name")).contains("main", "Swift");
    }
  }

  @Test
  void aBlockIsExplainedPerOperationAndSymbolsAreDemangled() throws Exception {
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
                """);

    assertThat(swiftmark.run("explain ops.swift --toolchain debian:sid").expect(0).stdout())
        .contains("# ops/two on debian:sid linux-dynamic O, per operation", "main.Dog")
        .containsPattern(" 1 +ops.swift:5 +blackHole")
        .containsPattern("\n +1 +main.Dog +ops.swift:6")
        .doesNotContain("ops.swift:3", "$s4main");
  }
}
