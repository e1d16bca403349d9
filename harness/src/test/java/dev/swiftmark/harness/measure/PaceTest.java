package dev.swiftmark.harness.measure;

import static dev.swiftmark.harness.fake.Launch.Purpose.FORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.swiftmark.harness.fake.Conditions;
import dev.swiftmark.harness.fake.FakeProgram;
import dev.swiftmark.harness.fake.Launch;
import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Result.Detail;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PaceTest extends OnAFakeMachine {
  private static final long COST = 4000;
  private static final Conditions SLOW = Conditions.slowedBy(1.8);

  private List<Result> run(Settings settings) throws IOException {
    Workspace workspace = machine.newCommand();
    var session =
        new Session(
            workspace.plan(settings.request()), Runs.MACHINE, workspace.equipment(), Journal.NONE);
    session.run();
    return session.results(Cell.Role.MEASURED);
  }

  private Result time(FakeProgram program) throws IOException {
    return run(machine.settings("time", program)).get(0);
  }

  private FakeProgram block() throws IOException {
    return machine.program("p", "block").taking(launch -> COST);
  }

  /** Forks are numbered from 1. */
  private int fork() {
    return machine.launches(FORK).size();
  }

  private Function<Launch, Conditions> slowIn(IntPredicate forks) {
    return launch -> forks.test(fork()) ? SLOW : Conditions.QUIET;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aHostThatFlipsBetweenTwoSpeedsIsInNoScoreWithoutAWord(int seed) throws IOException {
    Random random = new Random(seed);
    String[] blocks = IntStream.range(0, 24).mapToObj(i -> "b" + i).toArray(String[]::new);
    var program =
        machine
            .program("p", blocks)
            .taking(launch -> COST)
            .meeting(slowIn(fork -> random.nextDouble() < 0.35));

    List<Result> sure =
        run(machine.settings("time", program)).stream()
            .filter(result -> result.detail(Detail.FORKS_OFF_PACE).isEmpty())
            .toList();

    assertThat(sure)
        .hasSizeGreaterThan(20)
        .allSatisfy(result -> assertThat(result.value()).isCloseTo(COST, withinPercentage(1)));
    // Each block takes 8 forks at least, and 12 at most.
    assertThat(fork()).isLessThan(10 * blocks.length);
  }

  @ParameterizedTest
  @CsvSource({"0, 8, 0", "3, 8, 3", "5, 10, 5"})
  void forksAreTakenAgainOnlyUntilFiveAreAtTheBestPace(int slow, int taken, long setAside)
      throws IOException {
    Result result = time(block().meeting(slowIn(fork -> fork <= slow)));

    assertThat(fork()).isEqualTo(taken);
    assertThat(result.detail(Detail.FORKS_SET_ASIDE).orElse(0)).isEqualTo(setAside);
    assertThat(result.value()).isCloseTo(COST, withinPercentage(1));
  }

  @Test
  void tooFewForksAtTheBestPaceGiveAWideErrorAndSaySo() throws IOException {
    Result result = time(block().meeting(slowIn(fork -> fork > 3)));

    assertThat(fork()).isEqualTo(12);
    assertThat(result.samples()).hasSize(5);
    assertThat(result.detail(Detail.FORKS_OFF_PACE)).hasValue(2);
    assertThat(result.error()).isGreaterThan(result.value() - COST);
  }

  @Test
  void asManyForksAreKeptAsWereAskedFor() throws IOException {
    var program = block().meeting(slowIn(fork -> fork <= 2));

    Result result = run(machine.settings("time", program).typed("forks", "6")).get(0);

    assertThat(result.samples()).hasSize(6);
    assertThat(result.value()).isCloseTo(COST, withinPercentage(1));
  }

  @Test
  void aForkThatIsSlowOnASteadyMachineStaysIn() throws IOException {
    Result result = time(block().taking(launch -> fork() == 2 ? 9 * COST : COST));

    assertThat(result.value()).isCloseTo(2 * COST, withinPercentage(1));
  }

  @Test
  void aBlockThatSleepsKeepsEveryForkSinceASleepCanSlowTheCore() throws IOException {
    var program =
        block().meeting(launch -> fork() == 2 ? new Conditions(9, 0, 0, 1) : Conditions.QUIET);

    assertThat(time(program).value()).isCloseTo(2 * COST, withinPercentage(1));
  }

  @ParameterizedTest
  @CsvSource({"2, 0, 4000", "2, 1, 12000", "1000, 0, 12000"})
  void aWaitIsLeftOutUnlessTheBlockSleptOrGaveWay(int preemptions, int sleeps, double score)
      throws IOException {
    var program = block().meeting(launch -> new Conditions(1, 8_000_000, preemptions, sleeps));

    assertThat(time(program).value()).isCloseTo(score, withinPercentage(1));
  }

  @Test
  void aComparisonKeepsEveryForkSoThatItsPairsStayPairs() throws IOException {
    Workspace workspace = machine.newCommand();
    var program = block().meeting(slowIn(fork -> fork % 3 == 0));
    var plan = workspace.plan(machine.settings("time", program).request());
    Workbench workbench = workspace.equipment().workbench(plan.timeout());
    Cell cell = plan.cells().get(0);
    Subject block = Subject.allOf(cell, Subject.blocksOf(cell, workbench)).get(1);
    Sampling side = new BlockTimer(workbench).begin(workbench, block);

    for (int i = 0; i < 9; i++) side.takeFork();

    assertThat(side.samples(Metric.TIME)).hasSize(9);
  }
}
