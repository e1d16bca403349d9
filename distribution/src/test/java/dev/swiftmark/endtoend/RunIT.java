package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.Status;
import dev.swiftmark.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunIT {
  @TempDir Path folder;

  @Test
  void theTourFitsAScreenAndReportPrintsAllOfIt() throws Exception {
    var swiftmark = Swiftmark.in(folder).write(".swift-version", "debian:sid\n");

    var run = swiftmark.run("run").expect(0);

    assertThat(run.printed().lines()).hasSizeLessThan(65).allMatch(line -> line.length() <= 120);
    assertThat(run.stdout())
        .containsPattern("Benchmark +\\(target\\) +Mode +Cnt +Score +Error +Units")
        .containsPattern(
            "launch/print:launch +linux-static +ss +\\d+ +[\\d.,]+ +± +[\\d.,]+ +[um]s")
        .containsSubsequence("What the tour showed", "1000 retains", "What to try next")
        .doesNotContain("\u001b");
    assertThat(swiftmark.run("report --format jmh").expect(0).stdout())
        .containsPattern(
            "launch/print:launch +debian:sid +linux-static +O +ss +\\d+ +[\\d.]+ +± +[\\d.]+"
                + " +[um]s")
        .containsPattern("arc/borrowed:retains +debian:sid +linux-dynamic +O +exact +1000 +count")
        .containsPattern("Targets side by side +linux-dynamic +linux-static-stdlib +linux-static");
    assertThat(run.stderr()).contains("Using the toolchain debian:sid");
    assertThat(swiftmark.run("report").expect(0).stdout())
        .startsWith(run.stdout().substring(0, run.stdout().indexOf("# Built")))
        .containsPattern("cycle .* 2000\n");
    assertThat(swiftmark.run("report --format json").stdout())
        .isEqualTo(Files.readString(new RunFiles(folder.resolve("results")).latest()));
  }

  @Test
  void onlyTheFirstRunInARepositorySaysWhereRunsGo() throws Exception {
    Needs.program("git");
    var swiftmark = Swiftmark.in(folder).write(".gitignore", "/ignored\n");
    swiftmark.shell("git init -q");
    String line = "launch/empty --metric size";

    assertThat(swiftmark.measure(line).expect(0).stderr())
        .contains("Runs go to results/", ".gitignore");
    assertThat(swiftmark.measure(line).expect(0).stderr()).doesNotContain("Runs go");
    assertThat(swiftmark.measure(line + " --results ignored").expect(0).stderr())
        .doesNotContain("Runs go");
  }

  @Test
  void everyMetricOfAPlainProgramIsMeasuredEverywhere() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "nap.swift",
                """
                import Foundation
                let ballast = [UInt8](repeating: 1, count: 30 << 20)
                usleep(20_000)
                print(ballast.randomElement()!, Date())
                """)
            .measureEverywhere(
                "nap.swift launch/empty --forks 5" + Swiftmark.metricsBut(Metric.TIME))
            .expect(0);

    assertThat(run.results())
        .hasSize(2 * 6 * (Metric.usual().size() - 2))
        .allMatch(Result::measured);
    assertThat(run.scores("nap", "wall")).allMatch(wall -> wall > 20e6);
    assertThat(run.scores("nap", "peak-rss")).allMatch(bytes -> bytes > 30 << 20);
    assertThat(run.scores("launch/empty", "peak-rss")).allMatch(bytes -> bytes < 20 << 20);
    assertThat(run.scores("launch/empty", "allocations")).containsOnly(0.0);
    assertThat(run.scores("launch/empty", "mallocs")).containsOnly(0.0);
    assertThat(run.results("nap", "launch"))
        .allSatisfy(launch -> assertThat(launch.samples()).hasSize(5));
    assertThat(run.results("nap", "size"))
        .allSatisfy(
            size -> {
              assertThat(
                      Stream.of("code", "data", "metadata", "other")
                          .mapToDouble(part -> (Integer) size.details().get(part))
                          .sum())
                  .isEqualTo(size.score());
              assertThat((Integer) size.details().get("padding")).isBetween(1, 3 << 16);
              assertThat((Integer) size.details().get("own")).isBetween(100, 10_000);
            });
    assertThat(run.results("nap", "size-deployed").get(0).details())
        .containsKeys("libswiftCore.so", "lib_FoundationICU.so", "padding")
        .doesNotContainKey("libc.so.6");
    assertThat(run.scores("nap", "size-deployed").get(2))
        .isEqualTo(run.scores("nap", "size").get(2));
  }

  @Test
  void programsRunUnchangedInTheCallersFolderWithTheirArguments() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write("input.txt", "")
            .write(
                "é 1/App.swift",
                "\uFEFF@main struct App {\r\n static func main() async { await check() } }\r\n")
            .write(
                "é 1/Check.swift",
                """
                import Glibc
                func check() async {
                  precondition(CommandLine.arguments.dropFirst() == ["input.txt", "a b", "--format"])
                  precondition(access("input.txt", R_OK) == 0)
                  await Task.detached {}.value
                }
                """)
            .write("solo.swift", "@main enum Solo { static func main() {} }")
            .write(
                "waits.swift",
                "import Swiftmark\nawait benchmark(\"yield\") { await Task.yield() }")
            .measure(
                "solo.swift waits.swift --opt O,Onone --metric wall,time",
                "é 1",
                "--",
                "input.txt",
                "a b",
                "--format")
            .expect(0);

    assertThat(run.results("é 1", "wall"))
        .hasSize(2)
        .allSatisfy(wall -> assertThat(wall.details()).containsEntry("pinned", false));
    assertThat(run.results("solo", "wall"))
        .allSatisfy(wall -> assertThat(wall.details()).containsEntry("pinned", true));
    assertThat(run.results("waits/yield", "time")).allMatch(Result::measured);
    assertThat(run.results("solo", "time").get(0).reason()).contains("no benchmark block");
  }

  @Test
  void sizeIsThatOfTheBareCompilersStrippedProgramWithoutTheToolchainsPaths() throws Exception {
    var swiftmark = Swiftmark.in(folder).write("main.swift", "print(1)");
    List<Double> sizes =
        swiftmark
            .measure("main.swift --metric size --target linux-static")
            .expect(0)
            .scores("main", "size");
    String root = swiftmark.run("toolchain path debian:sid").stdout().strip();

    swiftmark
        .with("SWIFTC", root + "/usr/bin/swiftc")
        .shell(
            "\"$SWIFTC\" -O main.swift -Xlinker -s -o dynamic && \"$SWIFTC\" -O main.swift -Xlinker"
                + " -s -static-executable -o static");

    // The loader's path and the run path each hold the toolchain's.
    assertThat(Files.size(folder.resolve("dynamic")) - sizes.get(0))
        .isBetween(2.0 * root.length(), 4.0 * root.length() + 100);
    assertThat(folder.resolve("static")).hasSize(sizes.get(1).longValue());
  }

  @Test
  void networkingLinksWhereItCanAndAHomeNeedNotBeAscii() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write("net.swift", "import FoundationNetworking\nprint(URLSession.shared)");
    swiftmark.run("toolchain install debian:sid").expect(0);
    Path store = Path.of(swiftmark.run("toolchain path debian:sid").stdout().strip()).getParent();
    Path home = Files.createDirectory(folder.resolve("josé"));
    Files.createSymbolicLink(home.resolve("store"), store);

    var run =
        swiftmark
            .with("SWIFTMARK_HOME", home)
            .measure("net.swift --target linux-static-stdlib,linux-static --metric size")
            .expect(0);

    assertThat(run.results())
        .extracting(Result::status)
        .containsExactly(Status.OK, Status.OK, Status.UNSUPPORTED);
  }

  @Test
  void onlyAnEditBuildsAgain() throws Exception {
    var swiftmark = Swiftmark.in(folder).write("a.swift", "print(" + System.nanoTime() + ")");
    String line = "a.swift --metric size,retains --verbose";

    assertThat(swiftmark.measure(line).expect(0).stderr()).contains("swiftc");
    assertThat(swiftmark.measure(line).expect(0).stderr()).doesNotContain("swiftc");
    assertThat(
            swiftmark
                .write("a.swift", "print(-" + System.nanoTime() + ")")
                .measure(line)
                .expect(0)
                .stderr())
        .contains("swiftc");
  }

  @Test
  void theSystemToolchainAndAPathWorkAndDoctorTriesThem() throws Exception {
    for (Path above = folder; above != null; above = above.getParent())
      Needs.that(
          !Files.exists(above.resolve(".swift-version")),
          above + " has a .swift-version, which wins over PATH.");
    var swiftmark = Swiftmark.in(folder);
    swiftmark.run("toolchain install debian:trixie").expect(0);
    String root = swiftmark.run("toolchain path debian:trixie").stdout().strip();
    var withSwift = swiftmark.withFirstOnPath(Path.of(root, "usr/bin"));

    var byDefault =
        withSwift.run("run arc/cycle --target linux-static --metric leaks --format json").expect(0);
    var byPath =
        swiftmark
            .run(
                "run arc/cycle --target linux-static --metric leaks --format json --toolchain",
                root)
            .expect(0);

    assertThat(byDefault.results())
        .singleElement()
        .extracting(Result::toolchain, Result::score)
        .containsExactly("system", 2000.0);
    assertThat(byPath.scores("arc/cycle", "leaks")).containsExactly(2000.0);
    assertThat(withSwift.run("doctor --toolchain system").expect(0).stdout())
        .containsPattern("ok +system linux-static +builds, runs and counts");
    assertThat(withSwift.run("list").expect(0).stdout())
        .contains("arc/cycle", "linux-static-stdlib", "arc-noops", "system");
  }
}
