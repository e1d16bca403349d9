package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModulesIT {
  @TempDir Path folder;

  /** main calls Shapes, which calls Core, where each call makes one object. */
  private Swiftmark layered() throws IOException {
    return Swiftmark.in(folder)
        .write(
            "app/benchmark.toml",
            """
            [modules.main]
            imports = ["Shapes"]
            [modules.Shapes]
            imports = ["Core"]
            [modules.Core]

            [variants.static]
            [variants.dynamic]
            modules.Shapes.linkage = "dynamic"
            modules.Core.linkage = "dynamic"
            [variants.merged]
            modules.Shapes.linkage = "merged"
            modules.Core.linkage = "merged"
            [variants.resilient]
            modules.Core = { evolution = true, whole-module = false }
            [variants.forgetful]
            modules.main.imports = []
            """)
        .write("app/Core/Box.swift", "final class Box {}\nvar kept: Box?\n")
        .write("app/Core/Keep.swift", "@inline(never) public func keep() {\n  kept = Box()\n}\n")
        .write(
            "app/Shapes/Many.swift",
            """
            import Core
            import Swiftmark
            @inline(never) public func measure() {
              benchmark("seven") { for _ in 0..<7 { keep() } }
            }
            """)
        .write("app/main.swift", "import Shapes\nmeasure()\n");
  }

  @Test
  void everyLinkageRunsCountsTheLibrariesWorkAndShipsItsLibraries() throws Exception {
    List<String> variants = List.of("app/static", "app/dynamic", "app/merged", "app/resilient");

    var outcome = layered().measure("--metric allocations,size-deployed", variants).expect(0);

    for (String variant : variants)
      assertThat(outcome.scores(variant + "/seven", "allocations")).containsExactly(7.0);
    assertThat(outcome.results("app/dynamic", "size-deployed").get(0).details())
        .containsKeys("libCore.so", "libShapes.so", "libswiftCore.so");
    assertThat(outcome.results("app/merged", "size-deployed").get(0).details())
        .containsKey("libmerged-modules.so")
        .doesNotContainKey("libCore.so");
    assertThat(outcome.results("app/static", "size-deployed").get(0).details().keySet())
        .noneMatch(file -> file.matches("lib(Core|Shapes|merged).*"));
  }

  @Test
  void explainChargesTheLineOfTheLibraryThatAllocates() throws Exception {
    String explain = "explain --toolchain debian:sid --target linux-dynamic --metric allocations";

    String text = layered().run(explain, "app/dynamic", "app/resilient").expect(0).stdout();

    assertThat(text.lines().filter(line -> line.matches(".* 7 +Core/Keep.swift:2 +kept = Box.*")))
        .hasSize(2);
  }

  @Test
  void whatATargetCannotBuildIsUnsupportedAndStaticModulesRunOnABoard() throws Exception {
    var outcome =
        layered()
            .run(
                "run --format json --toolchain debian:sid --metric allocations --target"
                    + " embedded-cortex-m4 app/static app/dynamic app/resilient")
            .expect(0);
    var linkedStatically =
        layered()
            .run("run app/merged --toolchain debian:sid --target linux-static --metric size")
            .expect(2);

    assertThat(outcome.scores("app/static/seven", "allocations")).containsExactly(7.0);
    assertThat(outcome.results())
        .filteredOn(result -> result.status() == Status.UNSUPPORTED)
        .extracting(Result::reason)
        .containsExactly(
            "Embedded Swift has no dynamic libraries.", "Embedded Swift has no library evolution.");
    assertThat(linkedStatically.stdout()).contains("unsupported", "share one Swift runtime");
  }

  @Test
  void aMissingImportNamesTheRemedy() throws Exception {
    var outcome = layered().measure("--metric size app/forgetful").expect(3);

    assertThat(outcome.results().get(0).reason())
        .startsWith("List Shapes among the imports of main.");
  }

  @Test
  void copiesAreNumberedAndARepeatedLineKeepsLaterLinesInPlace() throws Exception {
    String main = "\uFEFFimport Part__Part__ // all\r\nvar sum = 0\r\nsum += n__Part__()\r\n";
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "parts/benchmark.toml",
                "\uFEFF[modules.main]\r\nimports = 'Part'\r\n[modules.Part]\r\ncopies = 3\r\n")
            .write("parts/Part/Part.swift", "public func n__Part__() -> Int { __Part__ }")
            .write("parts/main.swift", main + "precondition(sum == 6)\r\n");

    // With -g, the driver makes an object of its own for a library.
    swiftmark.measure("--metric allocations parts -Xswiftc -g").expect(0);
    var broken =
        swiftmark.write("parts/main.swift", main + "oops\r\n").measure("--metric size parts");

    assertThat(broken.expect(3).results().get(0).reason()).contains("main.swift:4:1: error");
  }

  @Test
  void anotherCompilersModuleImportsByItsInterfaceAlone() throws Exception {
    Swiftmark.in(folder).run("toolchain install debian:trixie").expect(0);

    var outcome = Swiftmark.in(folder).measure("--metric allocations modules/other-compiler");

    assertThat(outcome.expect(0).results())
        .extracting(Result::status)
        .containsExactly(Status.OK, Status.UNSUPPORTED);
    assertThat(outcome.results().get(1).reason()).contains("compiled with Swift 6.0");
  }
}
