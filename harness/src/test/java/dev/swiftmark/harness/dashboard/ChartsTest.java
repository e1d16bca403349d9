package dev.swiftmark.harness.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.targets.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A series keeps its line, whatever it is called. */
class ChartsTest {
  private RunFiles runs;

  @BeforeEach
  void newFolder(@TempDir Path folder) {
    runs = new RunFiles(folder.resolve("results"));
  }

  private static Run night(int number, String program) {
    MadeUpRun night = new MadeUpRun(number);
    night.sources = Map.of(program, "same");
    return night.exact(program + "/block", "retains", "count/op", number).run();
  }

  private List<String> lines(Map<String, String> renamed) throws IOException {
    Rules usual = Rules.DEFAULT;
    return SiteData.build(
            runs, new Rules(usual.thresholds(), usual.budgets(), new Renames(renamed, List.of())))
        .lines();
  }

  @Test
  void aNameBecomesItsPathEvenIfTheNewestRunIsOfSomethingElse() throws IOException {
    runs.store(Runs.edited(night(0, "b"), "\"namedByPath\":true,", ""));
    runs.store(night(1, "Benchmarks/b"));
    runs.store(night(2, "mine").by(Run.Origin.RUN));

    assertThat(lines(Map.of()))
        .containsExactly("Benchmarks/b/block O [0.0, 1.0]", "mine/block O [2.0]");
  }

  @Test
  void aProgramIsRenamedTwiceAndThenFails() throws IOException {
    runs.store(night(0, "a"));
    runs.store(night(1, "b"));
    runs.store(new MadeUpRun(2).stopped("c", "retains", "count", Status.FAILED, "No build.").run());
    runs.store(night(3, "c"));

    assertThat(lines(Map.of("a", "b", "b", "c")))
        .containsExactly("c/block O [0.0, 1.0, null, 3.0]", "c O [null]");
  }

  @Test
  void aRunWithBothNamesKeepsThemApart() throws IOException {
    runs.store(new MadeUpRun(0).exact("a", "size", "B", 1).exact("b", "size", "B", 2).run());
    runs.store(new MadeUpRun(1).exact("b", "size", "B", 3).run());

    assertThat(lines(Map.of("a", "b"))).containsExactly("a O [1.0]", "b O [2.0, 3.0]");
  }

  @Test
  void aModuleGetsItsOwnLevel() throws IOException {
    runs.store(night(0, "a"));
    runs.store(
        Runs.edited(
            night(1, "a"),
            "\"optimization\":\"O\"",
            "\"optimization\":\"O+Onone\",\"level\":\"O\""));

    assertThat(lines(Map.of())).containsExactly("a/block O+Onone [0.0, 1.0]");
  }

  @Test
  void aPointReleaseIsNoOtherMachine() throws IOException {
    List<String> systems = List.of("Ubuntu 24.04.1", "Ubuntu 24.04.2", "Ubuntu 26.04");
    for (String system : systems) {
      Run run = new MadeUpRun(systems.indexOf(system)).sampled("a", "wall", "ns", 1, 2, 3).run();
      runs.store(Runs.edited(run, "\"os\":\"os\"", "\"os\":\"" + system + "\""));
    }

    assertThat(SiteData.build(runs, Rules.DEFAULT).read("charts/0").at("/0/points"))
        .extracting(point -> point.get(5).toString())
        .containsExactly("[]", "[]", "[\"machine\"]");
  }
}
