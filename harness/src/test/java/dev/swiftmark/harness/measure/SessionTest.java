package dev.swiftmark.harness.measure;

import static dev.swiftmark.harness.fake.Launch.Purpose.COUNT;
import static dev.swiftmark.harness.fake.Launch.Purpose.FORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.swiftmark.harness.fake.FakeProgram;
import dev.swiftmark.harness.fake.Launch;
import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.Status;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionTest extends OnAFakeMachine {
  private List<Result> run(String metrics, FakeProgram... programs) throws IOException {
    Workspace workspace = machine.newCommand();
    var plan = workspace.plan(machine.settings(metrics, programs).request());
    var session = new Session(plan, Runs.MACHINE, workspace.equipment(), Journal.NONE);
    session.run();
    return session.results(Cell.Role.MEASURED);
  }

  @ParameterizedTest
  @CsvSource({"1, 8", "50, 4"})
  void aCountIsExactOnceSoManyRunsAgree(long milliseconds, int runs) throws IOException {
    var program = machine.program("p").taking(launch -> milliseconds * 1_000_000);

    Result count = run("allocations", program).get(0);

    assertThat(count.isSampled()).isFalse();
    assertThat(count.value()).isEqualTo(3);
    assertThat(machine.launches(COUNT)).hasSize(runs);
  }

  @ParameterizedTest
  @CsvSource({"1, 8", "50, 4", "50, 2"})
  void oneRunThatDisagreesMakesACountASample(long milliseconds, int odd) throws IOException {
    var program =
        machine
            .program("p")
            .taking(launch -> milliseconds * 1_000_000)
            .allocating(launch -> machine.launches(COUNT).size() == odd ? 11 : 3);

    Result count = run("allocations", program).get(0);

    assertThat(count.isSampled()).isTrue();
    assertThat(count.samples()).hasSize(8);
    assertThat(count.value()).isEqualTo(4);
  }

  @Test
  void aCounterThatFailsItsProbeCountsNothingAndTimingsGoOn() throws IOException {
    machine.breakTheCounter();

    assertThat(run("wall,allocations", machine.program("p")))
        .extracting(Result::metric, Result::status, Result::blocked)
        .containsExactly(
            tuple(Metric.WALL, Status.OK, false),
            tuple(Metric.ALLOCATIONS, Status.UNSUPPORTED, true));
    assertThat(machine.launches(COUNT)).isEmpty();
  }

  @Test
  void aCrashInALateForkLeavesNoFigureAndSparesTheOtherBlocks() throws IOException {
    var program =
        machine
            .program("p", "good", "bad")
            .crashing(launch -> "bad".equals(launch.block()) && forksOf("bad") == 6);

    List<Result> results = run("time", program);

    assertThat(results)
        .extracting(Result::benchmark, Result::status)
        .containsExactly(tuple("p/good", Status.OK), tuple("p/bad", Status.FAILED));
    assertThat(results.get(1).reason()).contains("SIGSEGV", "in fork 6");
  }

  @Test
  void aCrashThatEveryMetricMeetsHasOneReason() throws IOException {
    var program =
        machine.program("p", "good", "bad").crashing(launch -> "bad".equals(launch.block()));

    List<Result> failed = run("time,allocations", program).stream().filter(Result::failed).toList();

    assertThat(failed).extracting(Result::benchmark).containsExactly("p/bad", "p/bad");
    assertThat(failed.get(0).reason()).contains("SIGSEGV").isEqualTo(failed.get(1).reason());
  }

  private long forksOf(String block) {
    return machine.launches(FORK).stream().filter(launch -> block.equals(launch.block())).count();
  }

  @Test
  void theBlocksOfARoundAreTimedInTurnsAfterAllCounting() throws IOException {
    run("time,allocations", machine.program("p", "a", "b"));

    List<Launch> forks = machine.launches(FORK);
    assertThat(forks).hasSize(16);
    for (int turn = 0; turn < forks.size(); turn += 2)
      assertThat(forks.subList(turn, turn + 2))
          .extracting(Launch::block)
          .containsExactlyInAnyOrder("a", "b");
    assertThat(machine.launches(COUNT))
        .isNotEmpty()
        .allMatch(launch -> launch.number() < forks.get(0).number());
  }

  @Test
  void countsThatBreakTheBalanceAreNoFigures() throws IOException {
    Result count = run("releases", machine.program("p").miscounting(3000)).get(0);

    assertThat(count.blocked()).isTrue();
    assertThat(count.reason()).contains("leave -3000 references, but the objects hold 0");
  }

  @ParameterizedTest
  @CsvSource({
    "joins strings, 95000, 570, false",
    "sorts 10000 numbers in place, 197000, 4640, true",
    "fills a cache, 540000, 6, true",
    "is slow throughout, 3000000, 1000000, false"
  })
  void aFirstCallIsUnlikeTheRestOnlyBeyondTheRuntimesOwnWarmUp(
      String block, long first, long rest, boolean isUnlike) throws IOException {
    var program = machine.program("p", block).takingAtFirst(first).taking(launch -> rest);

    Result time = run("time", program).get(0);

    assertThat(time.details()).containsEntry("firstCall", (double) first);
    assertThat(time.details().containsKey("unlikeFirstCall")).isEqualTo(isUnlike);
  }
}
