package dev.swiftmark.harness.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PlannerTest extends OnAFakeMachine {
  @Test
  void aToolchainIsResolvedOnceForSeveralRequests() throws IOException {
    Planner planner = machine.newCommand().planner();
    Request request = machine.settings("wall", machine.program("a")).request();

    planner.plan(request);
    planner.plan(request.withLevel(Optimization.named("Onone")));
    planner.plan(request.withTarget("linux-static"));
    planner.plan(machine.settings("leaks", machine.program("b")).request());

    assertThat(machine.commands())
        .filteredOn(command -> command.words().contains("-print-target-info"))
        .hasSize(1);
  }

  @Test
  void aRequestThatMatchesNothingIsRefusedBeforeAnyToolchainIsTouched() throws IOException {
    Planner planner = machine.newCommand().planner();
    Request request =
        machine.settings("wall", machine.program("a")).request().withFilter(Pattern.compile("z"));

    assertThatThrownBy(() -> planner.plan(request))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("--filter 'z'");
    assertThat(machine.commands()).isEmpty();
  }
}
