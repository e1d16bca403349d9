package dev.swiftmark.harness.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import net.jqwik.api.statistics.Statistics;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.JsonNode;

/** The site says what the gate said. */
class SiteOutcomeTest {
  private static final Rules LENIENT =
      new Rules(
          new Thresholds(List.of(Thresholds.Rule.parse(Scope.of("*", "*"), Metric.SIZE, "off"))),
          new Budgets(List.of()),
          Renames.NONE);

  private Path folder;
  private RunFiles runs;

  @BeforeTry
  void newFolder() throws IOException {
    folder = Files.createTempDirectory("site-outcome");
    runs = new RunFiles(folder.resolve("results"));
  }

  @AfterTry
  void removeFolder() throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }

  private Night gateOf(Run night, String... absentLanes) throws IOException {
    NightGate gate = new NightGate(runs, List.of(), Rules.DEFAULT, Console.silent());
    return gate.judge(night, gate.trials(night), List.of(), List.of())
        .abridged(List.of(absentLanes));
  }

  private Run storeJudged(MadeUpRun night, String... absentLanes) throws IOException {
    Run run = night.run();
    runs.store(run.judged(gateOf(run, absentLanes)));
    return run;
  }

  private static MadeUpRun night(int number, String lane, double size) {
    MadeUpRun night = new MadeUpRun(number);
    night.lane = lane;
    return night.exact("hello", "size", "B", size);
  }

  private SiteData site() throws IOException {
    return SiteData.build(runs, Rules.DEFAULT);
  }

  @Property(seed = "1", tries = 40, shrinking = ShrinkingMode.OFF)
  void theSiteHasTheOutcomeAndTheVerdictsOfTheGate(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 7) int nights, @ForAll boolean twoLanes)
      throws IOException {
    RandomRuns random = new RandomRuns(seed);
    List<Run> all = new ArrayList<>();
    List<Night> gates = new ArrayList<>();
    List<String> lanes = twoLanes ? List.of("arm", "x86") : List.of("x86");
    for (int number = 0; number < nights; number++) {
      for (String lane : lanes) {
        Run run = random.run(2 * number, lane);
        all.add(run);
        gates.add(gateOf(run));
        runs.store(random.oneIn(2) ? run : run.judged(gates.get(gates.size() - 1)));
      }
      if (random.oneIn(3)) runs.store(random.run(2 * number + 1, "x86").by(Run.Origin.RUN));
    }
    SiteData site = site();

    Outcome expected =
        Gate.ofLanes(gates.subList(gates.size() - lanes.size(), gates.size()), List.of());
    assertThat(site.outcome()).isEqualTo(expected.toString());
    List<String> ids = site.read("runs").findValuesAsString("id");
    for (int i = 0; i < all.size(); i++) {
      JsonNode shown = site.read("verdicts/" + ids.indexOf(all.get(i).id()));
      if (i >= all.size() - lanes.size())
        assertThat(shown.at("/gate/outcome").asString()).isEqualTo("" + gates.get(i).outcome());
      for (Night.Check check : gates.get(i).checks())
        if (List.of(Night.Against.PREVIOUS, Night.Against.FIRST).contains(check.against()))
          assertShown(check, shown);
    }
    Statistics.collect(expected);
    Statistics.coverage(
        coverage -> {
          for (Outcome each : Outcome.values()) coverage.check(each).count(count -> count >= 3);
        });
  }

  private static void assertShown(Night.Check check, JsonNode verdicts) {
    JsonNode shown =
        verdicts
            .get("checks")
            .valueStream()
            .filter(each -> each.get("base").asString().equals(check.base()))
            .findFirst()
            .orElseThrow();
    assertThat(shown.get("outcome").asString()).isEqualTo(check.outcome().toString());
    assertThat(shown.get("unchanged").asInt()).isEqualTo(check.unchanged());
    assertThat(shown.get("rows").valueStream().map(row -> row.get(1).asString()))
        .isEqualTo(check.comparisons().stream().map(each -> "" + each.verdict()).toList());
  }

  @Example
  void aStoredOutcomeOutlivesTheRulesAndTheBaseThatGaveIt() throws IOException {
    Run base = storeJudged(night(0, "x86", 100).exact("gone", "size", "B", 1));
    storeJudged(night(1, "x86", 200));
    assertThat(
            SiteData.build(runs, LENIENT).read("verdicts/1").at("/checks/0/rows/0/2").asBoolean())
        .isTrue();

    Files.delete(runs.pathOf(base));
    SiteData site = SiteData.build(runs, LENIENT);
    assertThat(site.outcome()).isEqualTo("fail");
    assertThat(site.lines()).containsExactly("hello O [200.0]");
  }

  @Example
  void aRunByHandIsNoNight() throws IOException {
    runs.store(night(0, "x86", 100).run().by(Run.Origin.RUN));
    assertThat(site().outcome()).isEqualTo("undecided");
    assertThat(site().read("index").at("/lanes/0/outcome").isNull()).isTrue();

    Run night = storeJudged(night(1, "x86", 100));
    runs.store(night(2, "x86", 200).run().by(Run.Origin.RUN));
    assertThat(site().outcome()).isEqualTo("pass");
    assertThat(site().read("index").at("/lanes/0/run/id").asString()).isEqualTo(night.id());
  }

  @Example
  void aNightThatLacksAShardFailsUntilItIsJoinedWhole() throws IOException {
    storeJudged(night(0, "x86", 100));
    Run whole = Runs.edited(night(1, "x86", 100).run(), "Z-\\w{8}", "Z-00000000");
    MadeUpRun partial = night(1, "x86", 100);
    partial.complete = false;
    storeJudged(partial);
    assertThat(site().outcome()).isEqualTo("fail");

    runs.store(whole.judged(gateOf(whole)));
    assertThat(site().outcome()).isEqualTo("pass");
  }

  @Example
  void anAbsentLaneFailsTheWholeUntilItArrives() throws IOException {
    MadeUpRun afterTheOther = night(0, "arm", 100);
    afterTheOther.delay = Duration.ofMinutes(5);
    storeJudged(afterTheOther);
    storeJudged(night(0, "x86", 100));
    storeJudged(night(1, "x86", 100), "arm");
    assertThat(site().outcome()).isEqualTo("fail");

    MadeUpRun beforeTheOther = night(1, "arm", 100);
    beforeTheOther.delay = Duration.ofMinutes(-5);
    storeJudged(beforeTheOther);
    assertThat(site().outcome()).isEqualTo("pass");
  }

  @Example
  void aLaneThatWasGivenUpDoesNotFailLaterJobs() throws IOException {
    storeJudged(night(0, "old", 100));
    storeJudged(night(1, "old", 200));
    storeJudged(night(3, "x86", 100));

    assertThat(site().outcome()).isEqualTo("pass");
    assertThat(site().read("index").at("/lanes/0/outcome").asString()).isEqualTo("fail");
  }

  @Example
  void aJobThatGotNoShardFailsItsSite() throws IOException {
    storeJudged(night(0, "x86", 100));
    Path site = folder.resolve("site");
    new Dashboard(runs, Rules.DEFAULT, List::of, Console.silent())
        .build(site, LastJob.of(List.of(), List.of("x86")), "");

    assertThat(new SiteData(site).outcome()).isEqualTo("fail");
  }

  @Example
  void aMissingBaselineFailsOnlyANightThatIsYetToBeJudged() throws IOException {
    SiteData site = new SiteData(folder.resolve("site"));
    Dashboard dashboard =
        new Dashboard(
            runs,
            Rules.DEFAULT,
            () -> {
              throw new UserError("There is no run file.");
            },
            Console.silent());
    storeJudged(night(0, "x86", 100));
    dashboard.build(site.site());
    assertThat(site.outcome()).isEqualTo("pass");

    runs.store(night(1, "x86", 100).run());
    dashboard.build(site.site());
    assertThat(site.outcome()).isEqualTo("fail");
    assertThat(site.read("verdicts/1").at("/gate/faults/0").asString()).contains("`baseline`");
  }

  @Example
  void theOlderToolchainIsTheBaseAndDecidesNothing() throws IOException {
    MadeUpRun night = new MadeUpRun(0);
    List<String> newestFirst = List.of("6.10", "6.10-dev", "6.9.1");
    for (String version : newestFirst) {
      night.toolchain = "is " + version;
      night.versions.put(night.toolchain, "Swift version " + version + " (LLVM 1.2)");
      night.exact("hello", "size", "B", 300 - 100 * newestFirst.indexOf(version));
    }
    storeJudged(night);

    JsonNode checks = site().read("verdicts/0").get("checks");
    assertThat(checks.findValuesAsString("baseToolchain"))
        .containsExactly("is 6.10-dev", "is 6.9.1", "is 6.9.1");
    assertThat(checks.findValuesAsString("outcome")).containsOnly("fail");
    assertThat(site().outcome()).isEqualTo("pass");
  }
}
