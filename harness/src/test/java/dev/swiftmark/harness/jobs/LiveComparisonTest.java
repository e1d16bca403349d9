package dev.swiftmark.harness.jobs;

import static dev.swiftmark.harness.fake.Launch.Purpose.COUNT;
import static dev.swiftmark.harness.fake.Launch.Purpose.FORK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.fake.FakeProgram;
import dev.swiftmark.harness.fake.Launch;
import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.measure.PairedSampling;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Setting;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveComparisonTest extends OnAFakeMachine {
  private Comparison compare(String metric, FakeProgram base, FakeProgram candidate)
      throws IOException {
    // A busy machine must not end the sampling early.
    Settings settings = machine.settings(metric).typed("patience", "60s");
    List<Comparison> comparisons =
        new LiveComparison(machine.newCommand(), settings, false)
            .of(
                Side.parse("base", base.path(), settings.runFiles()),
                Side.parse("candidate", candidate.path(), settings.runFiles()))
            .comparisons();
    assertThat(comparisons).hasSize(1);
    return comparisons.get(0);
  }

  @Test
  void explainingTheTimeOfBlocksSaysNothingOfAWholeRun() throws IOException {
    Settings settings = machine.settings("time").typed("patience", "60s");
    Side base =
        Side.parse(
            "base",
            machine.program("a", "block").taking(launch -> 4000L).path(),
            settings.runFiles());
    Side candidate =
        Side.parse(
            "candidate",
            machine.program("b", "block").taking(launch -> 4000L).path(),
            settings.runFiles());

    Compared found = new LiveComparison(machine.newCommand(), settings, true).of(base, candidate);

    assertThat(found.comparisons()).extracting(each -> each.metric().id()).containsExactly("time");
  }

  private static Outcome outcomeOf(Comparison comparison) {
    return Gate.ofSides(List.of(comparison), false);
  }

  private static void assertInTurns(List<Launch> launches) {
    assertThat(launches).isNotEmpty();
    for (int turn = 0; turn < launches.size(); turn += 2)
      assertThat(launches.get(turn).program()).isNotSameAs(launches.get(turn + 1).program());
  }

  @ParameterizedTest
  @CsvSource({"20, UNCHANGED, PASS", "22, REGRESSED, FAIL", "18, IMPROVED, PASS"})
  void timingsAreTakenInTurnsUntilTheyAreDecided(
      long milliseconds, Verdict verdict, Outcome outcome) throws IOException {
    Comparison wall =
        compare(
            "wall",
            machine.program("a").taking(launch -> 20_000_000),
            machine.program("b").taking(launch -> milliseconds * 1_000_000));

    assertThat(wall.verdict()).isEqualTo(verdict);
    assertThat(outcomeOf(wall)).isEqualTo(outcome);
    assertThat(wall.pairs()).isEqualTo(10);
    assertInTurns(machine.launches(FORK));
  }

  @Test
  void exactCountsAreNotTakenAgain() throws IOException {
    Comparison count =
        compare("allocations", machine.program("a"), machine.program("b").allocating(launch -> 4));

    assertThat(count.verdict()).isEqualTo(Verdict.REGRESSED);
    assertThat(count.basis()).isEqualTo(Comparison.Basis.EXACT);
    assertThat(machine.launches(COUNT)).hasSize(2 * 4);
  }

  @Test
  void aCountThatVariesIsTakenAgainInTurnsOverTheSameOperations() throws IOException {
    var steady = machine.program("a", "work").affording(1000).allocating(launch -> 100);
    var varying =
        machine.program("b", "work").affording(10).allocating(launch -> 200 + launch.number() % 3);

    Comparison count = compare("allocations", steady, varying);

    assertThat(count.verdict()).isEqualTo(Verdict.REGRESSED);
    assertThat(count.basis()).isEqualTo(Comparison.Basis.IN_TURNS);
    List<Launch> all = machine.launches(COUNT);
    // Each side was first counted by itself: the steady one four times, and the other eight.
    List<Launch> again = all.subList(4 + 8, all.size());
    assertThat(again).hasSize(2 * 10).extracting(Launch::operations).containsOnly(10L);
    assertInTurns(again);
  }

  @Test
  void aCandidateThatCrashesInItsTurnIsMissingAndTheBaseIsStillMeasured() throws IOException {
    var crashing = machine.program("b").crashing(launch -> launch.number() == 5);

    Comparison wall = compare("wall", machine.program("a"), crashing);

    assertThat(wall.verdict()).isEqualTo(Verdict.MISSING);
    assertThat(wall.base()).isNotNull();
    assertThat(outcomeOf(wall)).isEqualTo(Outcome.FAIL);
  }

  @Test
  void aCounterThatFailsItsProbeLeavesTheGateUndecided() throws IOException {
    machine.breakTheCounter();

    Comparison count = compare("allocations", machine.program("a"), machine.program("b"));

    assertThat(count.undecided()).isTrue();
    assertThat(count.reason()).contains("The counter failed its check");
  }

  private record AbsentRunner(String id) implements Runner {
    @Override
    public Launcher launcher(Toolchain toolchain, Prerequisites prerequisites) {
      throw new NotMeasured(Status.UNSUPPORTED, "Install the runner.");
    }
  }

  @Test
  void aBlockedRunnerLeavesTheGateUndecidedThoughTheOtherPasses() throws IOException {
    Settings settings = machine.settings("wall,allocations", machine.program("p"));
    Workspace workspace = machine.newCommand();
    Plan local = workspace.plan(settings.request());
    Cell cell = local.cells().get(0);
    Cell blocked =
        new Cell(
            cell.role(),
            cell.benchmark(),
            new Setting(cell.toolchain(), cell.target(), new AbsentRunner("absent")),
            cell.level(),
            cell.flags(),
            cell.invocation(),
            cell.metrics(),
            null);
    Plan plan = local.and(List.of(blocked));
    var terms =
        new PairedSampling.Terms(
            Set.of(), Renames.NONE, settings.thresholds(), settings.patience());

    List<Comparison> comparisons =
        new LiveComparison(workspace, settings, false)
            .of(plan.cells(), plan, terms, session -> {})
            .comparisons();

    assertThat(Gate.ofSides(comparisons, false)).isEqualTo(Outcome.UNDECIDED);
    assertThat(comparisons)
        .filteredOn(Comparison::undecided)
        .hasSize(2)
        .allSatisfy(each -> assertThat(each.reason()).contains("Install the runner."));
  }
}
