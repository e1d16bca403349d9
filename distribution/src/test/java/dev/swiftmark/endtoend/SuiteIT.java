package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.Header;
import dev.swiftmark.targets.Status;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class SuiteIT {
  @TempDir Path folder;

  private static Status expectedOf(Benchmark program) {
    // That it cannot be imported is its claim.
    if (program.name().equals("modules/other-compiler/swiftmodule")) return Status.UNSUPPORTED;
    boolean forMacs =
        Header.of(program.sources()).setting("targets").orElse("").startsWith("macos");
    // HostsIT runs those with a host.
    return forMacs || program.program().host().isPresent() ? Status.UNSUPPORTED : Status.OK;
  }

  /** Counting runs every block, and so every check of an answer. */
  @Test
  void everyBuiltInProgramBuildsAndRunsOrSaysWhichTargetItNeeds() throws Exception {
    Swiftmark.in(folder).run("toolchain install debian:trixie").expect(0);
    List<Benchmark> all = BuiltIn.all();
    List<String> groups =
        all.stream().map(each -> each.name().replaceFirst("/.*", "")).distinct().toList();

    var outcome = Swiftmark.in(folder).measure("--opt O --metric allocations", groups).expect(0);

    Run run = JsonMapper.shared().readValue(outcome.stdout(), Run.class);
    for (Benchmark program : all) {
      assertThat(run.results())
          .filteredOn(result -> (result.benchmark() + "/").startsWith(program.name() + "/"))
          .as(program.name())
          .extracting(Result::status)
          .containsOnly(expectedOf(program));
    }
    assertThat(outcome.results("objc/kvo", "allocations").get(0).reason()).contains("Objective-C");
    List<String> subjects = run.results().stream().map(Result::benchmark).toList();
    assertThat(run.claims().stream().flatMap(claim -> claim.variants().stream()))
        .as("each block that a claim names exists")
        .filteredOn(each -> each.block() != null)
        .allMatch(each -> subjects.contains(each.benchmark()) || subjects.contains(each.program()));
    assertThat(run.claims())
        .filteredOn(claim -> claim.says().contains("boxed on the heap"))
        .flatExtracting(Claim::findings)
        .extracting(Claim.Finding::verdict)
        .containsExactly(Claim.Standing.HELD);
  }

  @Test
  void aUsersClaimsArePlannedJudgedAndReportedAgain() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write("mine/small.swift", "print(1)")
            .write("mine/large.swift", "print((1...9).map { [$0: \"\\($0)\"] })")
            .write(
                "mine/claims.toml",
                """
                [[claim]]
                says = "Static is larger."
                metric = "size"
                variants = [
                  { name = "small", target = "linux-dynamic" },
                  { name = "small", target = "linux-static", opt = "Osize" },
                ]

                [[claim]]
                says = "More code is smaller."
                metric = "size"
                variants = [{ name = "small", target = "linux-dynamic" }, "large"]
                expect = "less"
                """);
    String run = "run mine --toolchain debian:sid --metric size";

    String planned = swiftmark.run(run + " --format jmh").expect(0).stdout();
    String reported = swiftmark.run("report --format jmh").expect(0).stdout();
    String narrowed =
        swiftmark.run(run + " --opt O --target linux-dynamic --format jmh").expect(0).stdout();

    assertThat(planned)
        .containsPattern("mine/small:size +debian:sid +linux-static +Osize")
        .doesNotContainPattern("mine/large:size .*Osize")
        .containsPattern("Static is larger.\n.*\n +O .* KiB .* KiB \\(\\d+x\\) +held\n")
        .containsPattern("linux-dynamic O .*B .*B \\([\\d.]+x\\) +did not hold\n")
        .isEqualTo(reported);
    assertThat(narrowed).contains("not measured. It needs --target linux-static --opt Osize.");
  }

  @Test
  void badClaimsAreRefusedBeforeAnythingIsBuilt() throws Exception {
    var outcome =
        Swiftmark.in(folder)
            .write("all/mine/one.swift", "")
            .write("all/mine/claims.toml", "[[claim]]\nsays = 'x'\nmetric = 'leeks'\n")
            .run("run all --toolchain debian:sid")
            .expect(2);

    assertThat(outcome.stderr())
        .startsWith("swiftmark: all/mine/claims.toml:3: Unknown metric 'leeks'.");
  }
}
