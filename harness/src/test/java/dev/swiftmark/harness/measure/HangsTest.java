package dev.swiftmark.harness.measure;

import static dev.swiftmark.harness.fake.Launch.Purpose.COUNT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.swiftmark.harness.fake.FakeProgram;
import dev.swiftmark.harness.fake.Launch;
import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.run.Block;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HangsTest extends OnAFakeMachine {
  private Session session(String metrics, FakeProgram program) throws IOException {
    Workspace workspace = machine.newCommand();
    var plan = workspace.plan(machine.settings(metrics, program).request());
    return new Session(plan, Runs.MACHINE, workspace.equipment(), Journal.NONE);
  }

  private static List<Result> resultsOf(Session session) throws IOException {
    session.run();
    return session.results(Cell.Role.MEASURED);
  }

  private FakeProgram withABlockThatHangs() throws IOException {
    return machine.program("p", "good", "bad", "fine").hanging(HangsTest::isOfTheBadBlock);
  }

  private static boolean isOfTheBadBlock(Launch launch) {
    return "bad".equals(launch.block());
  }

  private long waits() {
    return machine.launches().stream().filter(HangsTest::isOfTheBadBlock).count();
  }

  private static void assertOnlyTheBadBlockTimedOut(List<Result> results, String reason) {
    assertThat(results)
        .hasSize(6)
        .filteredOn(result -> !result.measured())
        .extracting(Result::benchmark, Result::status, Result::reason)
        .hasSize(2)
        .containsOnly(tuple("p/bad", Status.TIMEOUT, reason));
  }

  @Test
  void aBlockThatHangsIsWaitedForOnceWhateverIsAskedOfIt() throws IOException {
    List<Result> results = resultsOf(session("time,allocations", withABlockThatHangs()));

    assertOnlyTheBadBlockTimedOut(results, results.get(2).reason());
    assertThat(waits()).isOne();
  }

  @Test
  void aTrialFindsTheHangAndNoSharedSetUpServesThatBlockAgain() throws IOException {
    Session session = session("time,allocations", withABlockThatHangs().withSlowSetUp(any -> true));
    Workbench workbench = session.findings().workbench();
    Cell cell = session.findings().plan().cells().get(0);
    List<Block> blocks = Subject.blocksOf(cell, workbench);

    Map<Block, NotMeasured> hangs = new BlockTrials(workbench, cell).hangsAmong(blocks);
    long waitsInTheTrial = waits();

    assertThat(hangs).containsOnlyKeys(blocks.get(1));
    assertOnlyTheBadBlockTimedOut(resultsOf(session), hangs.values().iterator().next().reason());
    assertThat(waits()).isEqualTo(waitsInTheTrial);
  }

  @Test
  void aProgramThatOnlyTheCounterSlowsTooMuchIsStillTimed() throws IOException {
    var program = machine.program("p").hanging(launch -> launch.purpose() == COUNT);

    assertThat(resultsOf(session("wall,allocations", program)))
        .extracting(Result::metric, Result::status)
        .containsExactly(tuple(Metric.WALL, Status.OK), tuple(Metric.ALLOCATIONS, Status.TIMEOUT));
  }

  @Test
  void instructionsTakeTheTimeoutOfABlockThatAnEarlierRunListed() throws IOException {
    Session.Findings found = session("time", withABlockThatHangs()).findings();
    Cell cell = found.plan().cells().get(0);
    Block bad = Subject.blocksOf(cell, found.workbench()).get(1);
    Block inTheJournal =
        new Block(
            bad.id(), bad.name(), null, 0, bad.setUpNanoseconds() + 1, List.of(), 1, List.of());

    var counted =
        new BlockInstructions(
            found.workbench(), cell, List.of(bad), found.valgrind(), Duration.ZERO);

    assertThatThrownBy(() -> counted.of(inTheJournal))
        .isInstanceOf(NotMeasured.class)
        .hasMessageContaining("still running");
  }
}
