package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Account;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NightlyIT {
  private static final String PROGRAM =
      """
      final class Dog {}
      var dogs: [Dog] = []
      for _ in 0..<%d { dogs.append(Dog()) }
      print(dogs.count)
      """;

  @TempDir Path folder;

  private Swiftmark project(String more) throws IOException {
    return Swiftmark.in(folder)
        .write("a.swift", PROGRAM.formatted(100))
        .write("b.swift", "print(1)")
        .write(
            "swiftmark.toml",
            """
            target = "linux-static"
            [nightly]
            benchmarks = ["a.swift", "b.swift"]
            toolchain = "debian:sid"
            target = "linux-dynamic"
            """
                + more);
  }

  private List<Run> stored(String name) throws IOException {
    List<Run> runs = new ArrayList<>();
    for (Path file : new RunFiles(folder.resolve(name)).list()) runs.add(RunFiles.read(file));
    return runs;
  }

  @Test
  void theFirstRunCatchesWhatThePreviousOneLetsPass() throws Exception {
    Needs.program("git");
    var swiftmark = project("metric = \"allocations\"\n");
    swiftmark.shell("git init -q && git add . && git commit -qm first");
    swiftmark.shell("git remote add origin https://me:hunter2@git.example/team/app.git");

    var first = swiftmark.run("nightly").expect(0);
    swiftmark
        .write("a.swift", PROGRAM.formatted(101))
        .measure("a.swift b.swift --metric allocations")
        .expect(0);
    var worse = swiftmark.run("nightly").expect(1);
    String siteOfWorse = swiftmark.script("cat site/*/data/index.js").stdout();
    swiftmark.shell("rm -rf .git");
    var same = swiftmark.run("nightly").expect(1);
    project("metric = \"allocations\"\nbaseline = \"" + stored("results").get(2).id() + "\"")
        .write("a.swift", PROGRAM.formatted(101));
    var accepted = swiftmark.run("nightly").expect(0);

    assertThat(first.stdout()).contains("nothing to compare with yet");
    assertThat(worse.stdout())
        .contains("Night: FAIL", "Against the previous run", "| regressed | a\\* | allocations")
        .doesNotContain("missing", "PASS");
    assertThat(worse.stdout())
        .containsSubsequence("What accounts for it", "a:allocations", "a.swift:3");
    assertThat(same.stdout()).containsSubsequence("previous run", "PASS", "first run", "FAIL");
    assertThat(accepted.stdout()).contains("Night: PASS", "Against the pinned run");
    assertThat(siteOfWorse).contains("{\"outcome\":\"fail\"");
    assertThat(swiftmark.script("cat site/*/data/index.js").stdout())
        .contains("{\"outcome\":\"pass\"");
    Run explained = stored("results").get(2);
    assertThat(explained.source().repository()).isEqualTo("https://git.example/team/app");
    assertThat(explained.accounts().get(0).rows())
        .extracting(Account.Row::name)
        .containsExactly("a.swift:3", "a.swift:3 (base)");
    assertThat(explained.accounts().get(0).rows().stream().mapToDouble(Account.Row::change).sum())
        .isEqualTo(1);
    assertThat(stored("results").get(3).accounts().get(0).reason()).contains("no repository");
    assertThat(swiftmark.script("cat results/* site/*/data/*.js").stdout())
        .doesNotContain("hunter2");
    assertThat(folder.resolve("site/summary.md")).hasContent(accepted.printed());
    assertThat(folder.resolve("results/features.json")).content().contains("\"weak\"");
  }

  @Test
  void aNightOnWhichTheBlocksStopBuildingFails() throws Exception {
    String blocks = "import Swiftmark\nfor name in [\"x\", \"y\", \"z\"] { benchmark(name) {} }";
    var swiftmark =
        project("metric = \"allocations\"").write("a.swift", blocks).write("b.swift", blocks);
    swiftmark.run("nightly").expect(0);

    assertThat(
            swiftmark
                .write("a.swift", "broken")
                .write("b.swift", "broken")
                .run("nightly")
                .expect(1)
                .stdout())
        .contains("Against the previous run", "missing");
    swiftmark.run("nightly --metric size --machine β --results broken").expect(1);
    swiftmark
        .write("b.swift", "")
        .run("nightly --metric size --machine γ --results broken")
        .expect(1);
    assertThat(
            swiftmark.run("nightly --metric size --machine γ --results broken").expect(1).stdout())
        .contains("γ: FAIL", "Failing");
    assertThat(
            folder.resolve("broken").toFile().list((parent, name) -> name.startsWith("features")))
        .hasSize(2);
  }

  @Test
  void aSlowdownBeyondAnyDriftFailsTheNightOfAnUnchangedProgram() throws Exception {
    var swiftmark = project("metric = \"wall\"");
    swiftmark.run("nightly").expect(0);
    Path first = new RunFiles(folder.resolve("results")).latest();
    String quick = "\"score\":2,\"error\":1,\"samples\":[[2],[2],[2],[2],[2]]";
    Files.writeString(first, Files.readString(first).replaceAll("\"score\":.*?]]", quick));

    assertThat(swiftmark.run("nightly").expect(1).stdout())
        .contains("Night: FAIL", "| regressed | a | wall");
  }

  @Test
  void aRiseThroughADataFileFailsTheNight() throws Exception {
    var swiftmark =
        project("metric = \"peak-rss\"")
            .write(
                "a.swift",
"""
import Glibc
var line = [CChar](repeating: 0, count: 9)
fgets(&line, 9, fopen("megabytes", "r"))
print([UInt8](repeating: 1, count: Int(atoi(line)) << 20).map(Int.init).last!)
""");
    swiftmark.write("megabytes", "10").run("nightly").expect(0);

    assertThat(swiftmark.write("megabytes", "14").run("nightly").expect(1).stdout())
        .contains("| regressed | a | peak-rss");
  }

  @Test
  void aNightFromAnotherMachineIsMeasuredAgainOrElseStaysUndecided() throws Exception {
    String nap = "import Glibc\nusleep(%d)";
    var swiftmark =
        project("metric = \"wall\"\nfilter = \"a\"\n[[thresholds]]\nwall = \"100%\"")
            .write("a.swift", nap.formatted(30_000));
    swiftmark.shell("git init -q && git add . && git commit -qm first");
    swiftmark.run("nightly -- word").expect(0);
    swiftmark.shell("sed -i.old 's/\"cpu\":\"/&Another /' results/2*.json");

    var same =
        swiftmark.write("a.swift", nap.formatted(30_001)).run("nightly --format json -- word");
    swiftmark.shell("git commit -qam second");
    var slower =
        swiftmark.write("a.swift", nap.formatted(200_000)).run("nightly --format json -- word");
    swiftmark.shell("rm -rf .git $(ls results/2*.json | tail -n 2)");
    var withoutGit = swiftmark.run("nightly --format json -- word");

    assertThat(same.expect(0).stdout()).containsOnlyOnce("\n \"outcome\":\"pass\"");
    assertThat(slower.expect(1).stdout())
        .contains("\n \"outcome\":\"fail\"", "\"basis\":\"in-turns\"");
    assertThat(withoutGit.expect(4).stdout())
        .contains(
            "\n \"outcome\":\"undecided\"", "git finds no repository", "swiftmark compare git=");
    Run last = stored("results").get(1);
    assertThat(last.outcome()).hasToString("undecided");
    assertThat(last.results().get(0).configuration().args()).containsExactly("word");
    assertThat(stored("results").get(0).source().dirty()).isFalse();
    assertThat(swiftmark.script("cat site/*/data/index.js").stdout())
        .contains("\"outcome\":\"undecided\"");
  }

  @Test
  void aHeaderThatAFlagNamesIsPartOfTheSource() throws Exception {
    var swiftmark = project("").write("n.swift", "print(N)");
    List<Run.Source> sources = new ArrayList<>();
    for (int value : List.of(1, 1, 2)) {
      swiftmark.write("n.h", "#define N " + value);
      sources.add(
          swiftmark
              .measure("n.swift --metric size -Xswiftc -import-objc-header -Xswiftc n.h")
              .expect(0)
              .run()
              .source());
    }
    assertThat(sources.get(0)).isEqualTo(sources.get(1)).isNotEqualTo(sources.get(2));
  }

  @Test
  void eachTimingHasItsRatioToAReferenceThatIsNotStored() throws Exception {
    var run = project("").measure("a.swift --metric wall,size --reference debian:trixie").expect(0);

    assertThat(run.results())
        .extracting(Result::toolchain)
        .containsExactly("debian:sid", "debian:sid");
    assertThat(run.results("a", "size").get(0).reference()).isNull();
    assertThat(run.results("a", "wall").get(0).reference().version()).contains("6.0");
    assertThat(run.results("a", "wall").get(0).reference().ratio()).isBetween(0.1, 10.0);
  }

  @Test
  void shardsMakeUpTheWholeAndAMissingOneIsNamed() throws Exception {
    var swiftmark = project("");
    String line = "a.swift b.swift --metric size --results shards --machine x --shard ";
    var parts =
        List.of(
            swiftmark.measure(line + "1/3").expect(0), swiftmark.measure(line + "2/3").expect(0));

    var partial = swiftmark.run("merge shards --format json").expect(1);
    swiftmark.measure(line + "3/3").expect(0);
    var whole = swiftmark.run("merge shards --format json").expect(0);
    var joined = swiftmark.run("nightly --join shards --lane x,y").expect(1);

    assertThat(parts)
        .extracting(part -> part.results().get(0).benchmark())
        .containsExactly("a", "b");
    assertThat(partial.stderr()).contains("Missing: shard 3/3");
    assertThat(partial.run().complete()).isFalse();
    assertThat(whole.run().complete()).isTrue();
    assertThat(whole.results())
        .containsExactly(parts.get(0).results().get(0), parts.get(1).results().get(0));
    assertThat(joined.stdout()).contains("y: FAIL", "x: nothing to compare");
    assertThat(stored("results")).hasSize(2);
    swiftmark.measure("b.swift --metric size --results other --shard 1/2").expect(0);
    swiftmark.measure("a.swift b.swift --metric size --results other --shard 2/2").expect(0);
    assertThat(swiftmark.run("merge other").expect(2).stderr())
        .contains("different benchmarks or options");
    assertThat(swiftmark.run("merge " + whole.run().id()).expect(2).stderr()).contains("is whole");
  }

  @Test
  void bisectFindsTheCommitPastOneThatDoesNotBuild() throws Exception {
    Needs.program("git");
    var swiftmark = project("");
    swiftmark.shell("git init -q -b main");
    for (int number = 0; number < 7; number++) {
      String more = number >= 5 ? "dogs.append(Dog())\n" : "";
      swiftmark.write(
          "a.swift", (number == 3 ? "broken" : PROGRAM.formatted(100) + more) + "// " + number);
      swiftmark.shell("git add a.swift && git commit -qm 'change " + number + "'");
    }
    String options = " a.swift --toolchain debian:sid --metric allocations";

    var found = swiftmark.run("bisect main~6 main" + options).expect(0);

    assertThat(found.stdout())
        .containsPattern("First bad: +\\w+ change 5\n\n")
        .contains("a.swift:5");
    assertThat(found.stderr()).containsPattern("skipped +\\w+ change 3");
    assertThat(swiftmark.run("bisect main~6 main~4" + options).expect(2).stderr())
        .contains("Nothing regressed");
    assertThat(swiftmark.run("bisect main main~4" + options).expect(2).stderr())
        .contains("does not come before");
  }

  @Test
  void bisectFindsTheToolchainPastOneThatDoesNotInstall() throws Exception {
    try (var mirror = StandIns.mirrorIn(folder.resolve("mirror"))) {
      var standIns = new StandIns(mirror, StandIns.installSid(Swiftmark.in(folder)));
      String swiftc = "exec " + standIns.sid() + "/usr/bin/swiftc \"$@\"";
      standIns.toolchain("6.1.1", swiftc);
      standIns.toolchain("6.1.2", "exit 1");
      standIns.toolchain("6.1.3", swiftc + " -DWORSE");
      standIns.toolchain("6.2.0", swiftc + " -DWORSE");
      var swiftmark =
          project("")
              .using(mirror)
              .write("a.swift", PROGRAM.formatted(1) + "#if WORSE\ndogs.append(Dog())\n#endif\n");

      var found =
          swiftmark
              .run("bisect 6.1.1 6.2 a.swift --target linux-dynamic --metric allocations")
              .expect(0);

      assertThat(found.stdout())
          .containsPattern("First bad: +6.1.3")
          .containsPattern("skipped: +6.1.2")
          .contains("a.swift:6");
    }
  }
}
