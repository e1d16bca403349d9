package dev.swiftmark.harness.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.targets.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One cause is one entry, which names the nights and the commands that find it. */
class CausesTest {
  private RunFiles runs;

  @BeforeEach
  void newFolder(@TempDir Path folder) {
    runs = new RunFiles(folder.resolve("results"));
  }

  private static MadeUpRun night(int number) {
    MadeUpRun night = new MadeUpRun(number);
    night.commit = "c" + number;
    night.sources = Map.of("a", "same", "b", "same");
    return night;
  }

  private SiteData site() throws IOException {
    return SiteData.build(runs, Rules.DEFAULT);
  }

  private JsonNode causesOf(int run) throws IOException {
    return site().read("verdicts/" + run).get("causes");
  }

  private static List<String> commandsOf(JsonNode cause) {
    return cause.get("commands").valueStream().map(JsonNode::asString).toList();
  }

  @Test
  void anEditIsOneCauseOnEveryTargetAndKeepsTheNightOnWhichItCame() throws IOException {
    for (int number = 0; number < 5; number++) {
      MadeUpRun night = night(number);
      night.sources = Map.of("it's", number < 2 ? "first" : "second");
      for (String target : List.of("linux-static", "wasm")) {
        night.target = target;
        night.exact("it's/$(x)", "retains", "count/op", number < 2 ? 100 : 600);
        night.exact("it's/$(x)", "allocations", "count/op", number < 2 ? 100 : 200);
      }
      runs.store(night.run());
    }

    JsonNode causes = causesOf(4);
    assertThat(causes).hasSize(1);
    assertThat(causes.at("/0/rows")).hasSize(4);
    assertThat(causes.at("/0/from") + " " + causes.at("/0/to")).isEqualTo("1 2");
    String options =
        " --toolchain main --filter '^it'\\''s/\\$\\(x\\)$' --target linux-static --opt O --metric"
            + " retains,allocations";
    assertThat(commandsOf(causes.get(0)))
        .containsExactly(
            "swiftmark compare git=c1 git=c2 'it'\\''s' --explain" + options,
            "swiftmark bisect git=c1 git=c2 'it'\\''s'" + options);
  }

  @Test
  void aNewSnapshotIsOneCauseForEveryProgram() throws IOException {
    for (int number = 0; number < 2; number++) {
      MadeUpRun night = night(number);
      night.origin = "swift.org main-snapshot-2026-01-0" + (number + 1);
      night.version = "Swift version 6.4-dev (LLVM 1234567abc, Swift abcdef" + number + ")";
      night.exact("a", "size", "B", 100 + 50 * number).exact("b", "size", "B", 100 + 9 * number);
      runs.store(night.run());
    }

    JsonNode causes = causesOf(1);
    assertThat(causes.findValuesAsString("kind")).containsExactly("compiler");
    assertThat(commandsOf(causes.get(0)).get(1))
        .startsWith(
            "swiftmark bisect toolchain=main-snapshot-2026-01-01 toolchain=main-snapshot-2026-01-02"
                + " a ");
    JsonNode compiler = site().read("runs").at("/1/toolchains/0");
    assertThat(compiler.get("label").asString()).isEqualTo("main-snapshot-2026-01-02");
    assertThat(compiler.get("revision").asString()).isEqualTo("abcdef1");
  }

  @Test
  void aFailureHasItsOwnDateAndTakesInTheBlocksThatItLoses() throws IOException {
    for (int number = 0; number < 6; number++) {
      MadeUpRun night = night(number);
      for (String target : List.of("linux-static", "wasm")) {
        night.target = target;
        if (number == 1 || number >= (target.equals("wasm") ? 5 : 3))
          night.stopped("a", "retains", "count", Status.FAILED, "No build.");
        else night.exact("a/block", "retains", "count/op", 1);
      }
      runs.store(night.run());
    }

    JsonNode causes = causesOf(5);
    assertThat(causes.findValuesAsString("kind")).containsExactly("failing");
    assertThat(causes.findValuesAsString("since")).containsExactly("3", "5");
  }

  @Test
  void aRunByHandDoesNotEndAFailure() throws IOException {
    runs.store(night(0).stopped("a", "size", "B", Status.FAILED, "No build.").run());
    runs.store(night(1).exact("a", "size", "B", 1).run().by(Run.Origin.RUN));
    runs.store(night(2).stopped("a", "size", "B", Status.FAILED, "No build.").run());

    assertThat(causesOf(2).findValuesAsString("since")).containsExactly("0");
  }

  @Test
  void anAddressInAnEditedRunFileIsNotTrusted() throws IOException {
    List<String> addresses = List.of("javascript:alert(1)", "https://me:word@git.example/app");
    for (String address : addresses) {
      MadeUpRun night = night(addresses.indexOf(address));
      night.repository = address;
      runs.store(night.exact("a", "size", "B", 1).run());
    }

    assertThat(site().read("runs").findValues("commitsPage"))
        .map(JsonNode::toString)
        .containsExactly("null", "\"https://git.example/app/compare/{from}...{to}\"");
  }
}
