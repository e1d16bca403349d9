package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import dev.swiftmark.harness.results.Hotspot;
import dev.swiftmark.harness.results.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildTimesIT {
  private static final String SLOW =
      """
      func quick() -> Bool { true }
      func slow() -> [Double] {
        [1, 2.5].map { $0 * 2 + 1 }.map { $0 / 2 }
      }
      """;

  @TempDir Path folder;

  private static void assertTimed(Result result, String... steps) {
    assertThat(result.samples()).hasSize(5);
    // No compiler is that quick, as a cache would be.
    assertThat(result.samples()).allMatch(fork -> fork.get(0) > 20e6);
    assertThat(result.details().get("steps")).asInstanceOf(MAP).containsOnlyKeys((Object[]) steps);
  }

  @Test
  void eachMetricTimesTheStepsThatItIsAbout() throws Exception {
    var outcome =
        Swiftmark.in(folder)
            .write(
                "app/benchmark.toml",
                """
                modules.main.imports = ["Vendor", "Edited"]
                modules.Vendor.prebuilt = true
                modules.Edited = {}
                modules.Aside = {}
                edit = { file = "Edited/E.swift", find = "1", replace = "2" }
                """)
            .write("app/Vendor/V.swift", "public let vendor = 1")
            .write("app/Edited/E.swift", "public let edited = 1")
            .write("app/Aside/A.swift", "public let aside = 1")
            .write("app/main.swift", "import Edited\nimport Vendor\nprint(vendor, edited)")
            .measure("app --metric compile,typecheck,rebuild")
            .expect(0);

    assertTimed(outcome.results("app", "compile").get(0), "Edited.o", "Aside.o", "main.o", "main");
    assertTimed(outcome.results("app", "typecheck").get(0), "Edited", "Aside", "main");
    assertTimed(outcome.results("app", "rebuild").get(0), "Edited.o", "main.o", "main");
  }

  @Test
  void bothToolchainsNameTheSlowestExpressionAndBody() throws Exception {
    var swiftmark = Swiftmark.in(folder).write("slow.swift", SLOW);

    var outcome =
        swiftmark.run(
            "run slow.swift --format json --target linux-dynamic --metric typecheck --toolchain",
            Swiftmark.BOTH);

    assertThat(outcome.expect(0).results()).hasSize(2);
    for (Result result : outcome.results()) {
      assertThat(Hotspot.in(result, Hotspot.EXPRESSIONS).get(0).location())
          .isEqualTo("slow.swift:3");
      assertThat(Hotspot.in(result, Hotspot.BODIES).get(0).name()).isEqualTo("slow()");
    }
    assertThat(swiftmark.run("report").expect(0).stdout())
        .containsPattern("slow.swift:2 +body of slow\\(\\) +[\\d.]+ m?s");
  }

  @Test
  void anExpressionThatIsTooComplexIsAResultWithItsLocation() throws Exception {
    var outcome =
        Swiftmark.in(folder)
            .write("slow.swift", SLOW)
            .measure(
                "slow.swift --metric typecheck -Xswiftc -Xfrontend -Xswiftc"
                    + " -solver-scope-threshold=20");

    assertThat(outcome.expect(3).results().get(0).reason())
        .startsWith("Unable to type-check in reasonable time at slow.swift:3.")
        .doesNotContain("ms\t");
  }

  @Test
  void aTargetThatCannotRunHereIsTimedAndCompared() throws Exception {
    String compare =
        "compare opt=Onone opt=O one.swift --toolchain debian:sid --target wasm-embedded --runner"
            + " wasmtime --metric rebuild --patience 1s --threshold 500% --format json";

    var outcome = Swiftmark.in(folder).write("one.swift", "print(1)").run(compare);

    assertThat(outcome.expect(0).stdout())
        .containsPattern("\"metric\" ?: ?\"rebuild\"")
        .containsPattern("\"ratio\" ?: ?\\d");
  }

  @Test
  void noneIsMeasuredUnasked() throws Exception {
    var outcome = Swiftmark.in(folder).write("one.swift", "print(1)").measure("one.swift");

    assertThat(outcome.expect(0).results())
        .extracting(each -> each.metric().id())
        .contains("launch")
        .doesNotContain("compile", "typecheck", "rebuild");
  }
}
