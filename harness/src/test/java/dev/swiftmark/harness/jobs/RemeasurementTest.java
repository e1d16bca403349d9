package dev.swiftmark.harness.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.fake.FakeProgram;
import dev.swiftmark.harness.fake.Launch;
import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import java.io.IOException;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** The fake machine has no git, so these nights have no commit to go back to. */
class RemeasurementTest extends OnAFakeMachine {
  private static final long USUAL = 20_000_000;
  private static final long SLOW = 26_000_000;

  private Run night(String toolchain, FakeProgram... programs) throws IOException {
    var settings =
        machine.settings("wall,time", programs).typed("toolchain", machine.toolchain(toolchain));
    return new Nightly(machine.newCommand(), settings).measure();
  }

  private static Night gateOf(Run night) {
    return Objects.requireNonNull(night.gate());
  }

  @Test
  void aNightThatLooksNoWorseIsNotMeasuredAgain() throws IOException {
    var program = machine.program("p").taking(launch -> USUAL);
    night("old", program);

    Run night = night("new", program);

    assertThat(gateOf(night).outcome()).isEqualTo(Outcome.PASS);
    assertThat(machine.launches()).extracting(Launch::toolchain).containsOnly("new");
  }

  @Test
  void aSlowerMachineIsToldFromASlowerToolchain() throws IOException {
    var program = machine.program("p").taking(launch -> USUAL);
    Run first = night("old", program);

    Run night = night("new", program.taking(launch -> SLOW));

    assertThat(gateOf(night).outcome()).isEqualTo(Outcome.PASS);
    assertThat(night.results().get(0).inTurns())
        .singleElement()
        .satisfies(again -> assertThat(again.run()).isEqualTo(first.id()));
  }

  @Test
  void aSlowerToolchainFailsAndOnlyTheBlockInDoubtIsMeasuredAgain() throws IOException {
    var program =
        machine
            .program("p", "hurt", "spared")
            .taking(
                launch ->
                    launch.toolchain().equals("new") && "hurt".equals(launch.block())
                        ? SLOW
                        : USUAL);
    night("old", program);

    Run night = night("new", program);

    assertThat(gateOf(night).outcome()).isEqualTo(Outcome.FAIL);
    assertThat(gateOf(night).notes()).isEmpty();
    assertThat(machine.launches(Launch.Purpose.FORK))
        .filteredOn(launch -> launch.toolchain().equals("old"))
        .extracting(Launch::block)
        .containsOnly("hurt");
  }

  @Test
  void aRiseThroughADataFileIsNotExcused() throws IOException {
    var program =
        machine.program("p").reading(machine.write("words.txt", "few")).taking(launch -> USUAL);
    night("usual", program);

    machine.write("words.txt", "many more");
    Night gate = gateOf(night("usual", program.taking(launch -> SLOW)));
    assertThat(gate.outcome()).isEqualTo(Outcome.FAIL);
    assertThat(gate.notes()).singleElement().asString().contains("It has no commit");
  }

  @Test
  void anEditedProgramIsNotSetAgainstItself() throws IOException {
    night("usual", machine.program("p").taking(launch -> USUAL));

    Night gate = gateOf(night("usual", machine.program("p").taking(launch -> SLOW)));

    assertThat(gate.outcome()).isEqualTo(Outcome.FAIL);
    assertThat(gate.notes()).singleElement().asString().contains("It has no commit");
  }
}
