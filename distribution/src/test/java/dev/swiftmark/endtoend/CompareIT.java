package dev.swiftmark.endtoend;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.swiftmark.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CompareIT {
  private static final String ON_SID = " --toolchain debian:sid --target linux-static";
  private static final String DOGS =
      """
      final class Dog { var friend: Dog? }
      @inline(never) func adopt() -> Dog {
        let dog = Dog()
        %s
        return dog
      }
      for _ in 0..<100 { precondition(adopt() !== adopt()) }
      """;
  private static final String TIDY = DOGS.formatted("");
  private static final String LEAKY = DOGS.formatted("dog.friend = dog");

  @TempDir Path folder;

  private static JsonNode json(Swiftmark.Outcome run) {
    return JsonMapper.shared().readTree(run.stdout());
  }

  private static JsonNode row(Swiftmark.Outcome run, String metric) {
    return json(run)
        .get("comparisons")
        .valueStream()
        .filter(each -> each.get("metric").asString().equals(metric))
        .findFirst()
        .orElseThrow();
  }

  private String git(String line) throws Exception {
    Needs.program("git");
    return Swiftmark.in(folder).script("git " + line).expect(0).stdout();
  }

  @Test
  void gitRevisionsAreComparedAndExplainedWithoutTouchingTheTree() throws Exception {
    var swiftmark =
        Swiftmark.in(folder).write(".gitignore", ".out*\n.err*").write("app/dogs.swift", TIDY);
    git("init -q -b main");
    git("add .");
    git("commit -qm tidy");
    swiftmark.write("app/dogs.swift", LEAKY).write("app/added.swift", "");
    String status = git("status --porcelain");
    byte[] index = Files.readAllBytes(folder.resolve(".git/index"));
    String options = ON_SID + " --metric leaks,size";

    var run =
        Swiftmark.in(folder.resolve("app"))
            .run("compare git=main git=. dogs.swift added.swift --explain" + options)
            .expect(1);

    assertThat(run.stdout())
        .containsPattern("regressed +dogs\\* +leaks .* 0 +200 +\\+200")
        .containsPattern("\\+200 +\\+\\d+ +main.Dog +dogs.swift:3 +let dog = Dog\\(\\)")
        .containsPattern(" 0 +-200 +0 +0 +0 +-?\\d+ +0 +dogs.swift:7  for")
        .contains("git=main was measured with the working tree's added");
    assertThat(folder.resolve(".git/index")).hasBinaryContent(index);
    assertThat(git("status --porcelain")).isEqualTo(status);
    assertThat(swiftmark.run("compare git=mian git=. app" + options).expect(2).stderr())
        .contains("The base, git=mian", "no commit");
  }

  @Test
  void aMuchSlowerProgramRegressesAndTheReverseImproves() throws Exception {
    String nap = "import Glibc\nusleep(%d)";
    var swiftmark =
        Swiftmark.in(folder)
            .write("quick.swift", nap.formatted(2000))
            .write("slow.swift", nap.formatted(40_000));
    String options = ON_SID + " --metric wall --format json --patience 1m";

    JsonNode slower =
        row(swiftmark.run("compare quick.swift slow.swift" + options).expect(1), "wall");
    JsonNode quicker =
        row(swiftmark.run("compare slow.swift quick.swift" + options).expect(0), "wall");

    assertThat(slower.get("verdict").asString()).isEqualTo("regressed");
    assertThat(slower.get("ratio").asDouble())
        .isCloseTo(
            slower.get("candidate").asDouble() / slower.get("base").asDouble(), within(1e-9));
    assertThat(slower.at("/interval/0").asDouble()).isGreaterThan(1);
    assertThat(quicker.get("verdict").asString()).isEqualTo("improved");
  }

  @Test
  void everyKindOfLiveSideIsPaired() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write("dogs.swift", DOGS.formatted("#if LEAK\ndog.friend = dog\n#endif"));
    String options = " dogs.swift --format json" + ON_SID + " --metric ";

    assertThat(
            row(swiftmark.run("compare flags= flags=-DLEAK" + options + "leaks").expect(1), "leaks")
                .get("candidate")
                .asDouble())
        .isEqualTo(200);
    assertThat(
            row(swiftmark.run("compare opt=O opt=Onone" + options + "leaks").expect(0), "leaks")
                .get("optimization")
                .asString())
        .isEqualTo("Onone");
    assertThat(
            row(
                    swiftmark
                        .run(
                            "compare toolchain=debian:trixie toolchain=debian:sid"
                                + options
                                + "leaks")
                        .expect(0),
                    "leaks")
                .get("verdict")
                .asString())
        .isEqualTo("unchanged");
    var targets =
        swiftmark
            .run("compare target=linux-static target=embedded-aarch64" + options + "size,launch")
            .expect(0);
    assertThat(
            Stream.of("size", "launch")
                .map(metric -> row(targets, metric).get("verdict").asString()))
        .containsExactly("improved", "not-comparable");
  }

  @Test
  void aSideThatDoesNotBuildIsNamed() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write("good.swift", "")
            .write("bad.swift", "nonsense")
            .run("compare good.swift bad.swift --metric size" + ON_SID)
            .expect(3);

    assertThat(run.stderr()).contains("The candidate, bad.swift").doesNotContain("nonsense");
    assertThat(run.stdout()).contains("newly fails", "cannot find 'nonsense'");
  }

  @Test
  void storedRunsGateAndBadOnesAreRefusedByName() throws Exception {
    var swiftmark = Swiftmark.in(folder);
    String measure = "run dogs.swift --format json --metric leaks,launch" + ON_SID;
    String tidy = swiftmark.write("dogs.swift", TIDY).run(measure).expect(0).stdout();
    swiftmark
        .write("tidy.json", tidy)
        .write("leaky.json", swiftmark.write("dogs.swift", LEAKY).run(measure).stdout());
    swiftmark
        .write("cut.json", tidy.substring(0, 300))
        .write("newer.json", "{\"schema\": 9}")
        .write("other.json", "[]");
    swiftmark.write("part.json", tidy.replace("\"complete\":true", "\"complete\":false"));

    swiftmark.run("compare tidy.json tidy.json").expect(0);
    swiftmark.run("compare leaky.json tidy.json --metric leaks").expect(0);
    swiftmark.run("compare tidy.json leaky.json --threshold leaks=off,launch=off").expect(0);
    assertThat(swiftmark.run("compare tidy.json leaky.json --format markdown").expect(1).stdout())
        .contains("| regressed | dogs\\* | leaks |", "The benchmark itself changed");
    swiftmark.run("compare tidy.json dogs.swift --metric leaks" + ON_SID).expect(1);
    assertThat(swiftmark.run("compare tidy.json leaky.json --metric size").expect(2).stderr())
        .contains("Nothing was compared");
    for (var bad :
        Map.of(
                "cut",
                "cut short",
                "newer",
                "Upgrade",
                "other",
                "not a swiftmark run",
                "part",
                "interrupted")
            .entrySet()) {
      assertThat(swiftmark.run("compare " + bad.getKey() + ".json tidy.json").expect(2).stderr())
          .contains("The base, " + bad.getKey(), bad.getValue());
    }
  }

  @Test
  void aBrokenBudgetFailsARun() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "swiftmark.toml",
                "[[budgets]]\nleaks = 0\n[[budgets]]\ntarget = 'embedded-*'\nsize = '32 KiB'");
    String line = "run dogs.swift --metric leaks,size" + ON_SID + ",embedded-aarch64";

    swiftmark.write("dogs.swift", TIDY).run(line).expect(0);

    assertThat(swiftmark.write("dogs.swift", LEAKY).run(line).expect(1).stderr())
        .contains("Over budget: dogs:leaks", "is 200, and may be 0")
        .doesNotContain("dogs:size");
    assertThat(
            swiftmark
                .run("compare opt=O opt=O dogs.swift --metric leaks --format markdown" + ON_SID)
                .expect(1)
                .stdout())
        .startsWith("**FAIL")
        .contains("Over budget");
  }

  @Test
  void aSlowBlockIsComparedOverTheSameOperationsAsAQuickOne() throws Exception {
    String block =
        """
        import Swiftmark
        import Glibc
        final class Item {}
        var log: [Int] = []
        benchmark("add") { log.append(1); %s }
        """;
    var swiftmark =
        Swiftmark.in(folder)
            .write("quick.swift", block.formatted(""))
            .write("slow.swift", block.formatted("usleep(5000)"))
            .write("heavy.swift", block.formatted("usleep(5000); blackHole(Item())"));
    String options = ON_SID + " --metric allocations --format json";

    assertThat(
            row(swiftmark.run("compare slow.swift quick.swift" + options).expect(0), "allocations")
                .get("verdict")
                .asString())
        .isEqualTo("unchanged");
    swiftmark.run("compare quick.swift heavy.swift" + options).expect(1);
  }

  /** The built-in suite has a programs/json too, which must not stand in for this one. */
  @Test
  void aCommitBorrowsTheBenchmarksThatItLacks() throws Exception {
    Needs.program("git");
    String manifest = "[modules.main]\nimports = [\"Lib\"]\n[modules.Lib]\n";
    var swiftmark =
        Swiftmark.in(folder)
            .write("Lib/Lib.swift", "public let table: StaticString = \"\"")
            .write("programs/old/benchmark.toml", manifest)
            .write("programs/old/main.swift", "import Lib\nprint(table)");
    swiftmark.shell(
        "ln -s ../../Lib programs/old && git init -q -b main && git add . && git commit -qm first");
    swiftmark
        .write(
            "Lib/Lib.swift",
            "public let table: StaticString = \"%s\", newer = 1".formatted("x".repeat(5000)))
        .write("programs/old/main.swift", "import Lib\nprint(table, 2)")
        .write("programs/json/benchmark.toml", manifest)
        .write("programs/json/main.swift", "import Lib\nprint(table)")
        .write("programs/later/benchmark.toml", manifest)
        .write("programs/later/main.swift", "import Lib\nprint(newer)")
        .shell("ln -s ../../Lib programs/json && ln -s ../../Lib programs/later");
    String line =
        "compare git=main git=. --metric size --threshold size=1000 --format json" + ON_SID;

    assertThat(verdicts(swiftmark.run(line, "programs").expect(1)))
        .containsExactlyInAnyOrder(
            "programs/json regressed code-under-it",
            "programs/old regressed both",
            "programs/later new code-under-it");
    var same = swiftmark.run(line, "programs/old", "programs/later", "--same-benchmarks").expect(1);
    assertThat(verdicts(same))
        .containsExactlyInAnyOrder(
            "programs/old regressed code-under-it", "programs/later not-comparable code-under-it");
    assertThat(json(same).get("comparisons").valueStream())
        .filteredOn(each -> each.get("undecided").asBoolean())
        .hasSize(1);
  }

  private static List<String> verdicts(Swiftmark.Outcome run) {
    return json(run)
        .get("comparisons")
        .valueStream()
        .map(
            each ->
                Stream.of("benchmark", "verdict", "edit")
                    .map(field -> each.path(field).asString(""))
                    .collect(joining(" ")))
        .toList();
  }

  @Test
  void aCommitIsNeverMeasuredWithTheWorkingTreesFiles() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write("tree/lib/dogs.swift", TIDY)
            .write("tree/n.h", "#define N 1")
            .write("tree/n.swift", "print(N)");
    swiftmark.shell(
        "ln -s tree link && cd tree && ln -s \"$PWD/lib/dogs.swift\" . && git init -q -b main &&"
            + " git add . && git commit -qm first");
    var tree =
        Swiftmark.in(folder.resolve("tree"))
            .write("lib/dogs.swift", LEAKY)
            .write("n.h", "#define N 2");
    String line = "compare git=main git=. --metric leaks" + ON_SID;

    tree.run(line, folder.resolve("link/lib")).expect(1);
    tree.run(line, "dogs.swift").expect(1);
    assertThat(
            tree.run(
                    line,
                    "n.swift",
                    "-Xswiftc",
                    "-import-objc-header",
                    "-Xswiftc",
                    folder.resolve("tree/n.h"))
                .expect(2)
                .stderr())
        .contains("working tree's", "relative path");
    tree.shell(" git checkout lib && git mv lib/dogs.swift lib/hounds.swift && rm dogs.swift");
    tree.run(line, "lib/hounds.swift", "--renamed", "lib/dogs=lib/hounds").expect(0);
  }
}
