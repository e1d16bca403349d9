package dev.swiftmark.harness.jobs;

import static dev.swiftmark.harness.fake.Launch.Purpose.FIRST_CALL;
import static dev.swiftmark.harness.fake.Launch.Purpose.FORK;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.swiftmark.harness.fake.FakeProgram;
import dev.swiftmark.harness.fake.Launch;
import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.measure.Journal;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.Status;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedSetUpsTest extends OnAFakeMachine {
  private FakeProgram program(String name, int blocks) throws IOException {
    String[] names = IntStream.range(0, blocks).mapToObj(String::valueOf).toArray(String[]::new);
    return machine.program(name, names).withSlowSetUp(block -> true);
  }

  private static int numberOf(Launch launch) {
    return launch.block() == null ? -1 : Integer.parseInt(launch.block());
  }

  private List<Result> run(String metrics, FakeProgram program) throws IOException {
    Workspace workspace = machine.newCommand();
    var plan = workspace.plan(machine.settings(metrics, program).request());
    var session = new Session(plan, Runs.MACHINE, workspace.equipment(), Journal.NONE);
    session.run();
    return session.results(Cell.Role.MEASURED);
  }

  /** The tasks of the processes that ran a block. */
  private List<String> tasks() {
    return machine.commands().stream()
        .map(command -> command.environment().getOrDefault("SWIFTMARK_TASK", "l"))
        .filter(task -> !task.equals("l"))
        .toList();
  }

  @Test
  void manyBlocksPayForASlowSetUpAFewTimesAndKeepTheirOwnFigures() throws IOException {
    var program =
        program("p", 200)
            .allocating(SharedSetUpsTest::numberOf)
            .taking(launch -> 1000L * (2 + numberOf(launch)));

    List<Result> results = run("time,allocations", program);

    assertThat(tasks()).hasSize(1 + 4 + 1 + 5);
    assertThat(results).hasSize(400);
    for (Result result : results) {
      int number = Integer.parseInt(requireNonNull(result.series().block()));
      if (result.metric() == Metric.ALLOCATIONS) assertThat(result.value()).isEqualTo(number);
      else assertThat(result.value() / (1000 * (2 + number))).isBetween(0.99, 1.01);
    }
  }

  @Test
  void aBlockThatCrashesIsNamedAndTheOthersGoOnSharing() throws IOException {
    List<Result> results = run("time", program("p", 3).crashing(launch -> numberOf(launch) == 1));

    assertThat(results)
        .extracting(Result::status)
        .containsExactly(Status.OK, Status.FAILED, Status.OK);
    assertThat(results.get(1).reason()).contains("SIGSEGV");
    assertThat(tasks()).filteredOn(task -> task.startsWith("t")).hasSize(1);
  }

  @Test
  void oneCrashInALateCopyLeavesNoFigure() throws IOException {
    var program =
        program("p", 2)
            .crashing(launch -> numberOf(launch) == 1 && machine.launches(FORK).size() == 6);

    List<Result> results = run("time", program);

    assertThat(results).extracting(Result::status).containsExactly(Status.OK, Status.FAILED);
    assertThat(results.get(1).reason()).contains("in fork 3");
  }

  @Test
  void blocksAfterAThreadHasStartedGetProcessesOfTheirOwn() throws IOException {
    var program = program("p", 4).withSlowSetUp(block -> Integer.parseInt(block) < 2);

    assertThat(run("time", program)).hasSize(4).allMatch(Result::measured);
    assertThat(tasks()).filteredOn(task -> task.startsWith("s")).hasSize(6);
    assertThat(tasks()).filteredOn(task -> task.matches("t [23] .*")).hasSize(12);
  }

  @Test
  void aBlockThatWritesFilesEndsItsProcessAndThenRunsAlone() throws IOException {
    var program = program("p", 4).writingFiles(launch -> numberOf(launch) == 1);

    assertThat(run("time", program)).hasSize(4).allMatch(Result::measured);
    assertThat(tasks()).filteredOn(task -> task.startsWith("s")).hasSize(2 + 5);
    assertThat(tasks())
        .filteredOn(task -> task.startsWith("t"))
        .hasSize(5)
        .allMatch(task -> task.startsWith("t 1 "));
  }

  @Test
  void aCountWhoseFirstCallIsUnlikeTheRestSaysSo() throws IOException {
    var program =
        program("p", 2)
            .allocating(
                launch -> launch.purpose() != FIRST_CALL ? 0 : numberOf(launch) == 0 ? 500 : 3);

    assertThat(run("allocations", program))
        .extracting(Result::value, result -> result.details().get("firstCall"))
        .containsExactly(tuple(0.0, 500.0), tuple(0.0, null));
  }

  @Test
  void aComparisonSharesEachSidesSetUp() throws IOException {
    var base = program("a", 30).taking(launch -> 1000);
    var candidate = program("b", 30).taking(launch -> numberOf(launch) == 7 ? 1500 : 1000);
    Settings settings = machine.settings("time").typed("patience", "60s");

    List<Comparison> comparisons =
        new LiveComparison(machine.newCommand(), settings, false)
            .of(
                Side.parse("base", base.path(), settings.runFiles()),
                Side.parse("candidate", candidate.path(), settings.runFiles()))
            .comparisons();

    assertThat(comparisons)
        .hasSize(30)
        .filteredOn(each -> each.verdict() != Verdict.UNCHANGED)
        .extracting(each -> each.series().block(), Comparison::verdict)
        .containsExactly(tuple("7", Verdict.REGRESSED));
    assertThat(tasks()).hasSize(2 * (1 + 10));
  }
}
