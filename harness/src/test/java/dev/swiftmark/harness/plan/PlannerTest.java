package dev.swiftmark.harness.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.targets.build.BenchmarkModule;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.List;
import java.util.Set;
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
  void aSuiteIsLabelledWithItsOwnLevelAndNotThatOfOurModule() throws IOException {
    Request request = machine.settings("wall", machine.program("a")).request();
    Cell cell = machine.newCommand().planner().plan(request).cells().get(0);
    Program plain = cell.benchmark().program();
    var standIn =
        new SwiftModule(
            BenchmarkModule.NAME,
            plain.sources(),
            List.of(),
            SwiftModule.Linking.STATIC,
            Set.of(),
            cell.flags(),
            List.of());
    var planned =
        new Program(
            plain.sources(),
            List.of(standIn, plain.main()),
            plain.edit(),
            plain.host(),
            plain.compilers(),
            null);
    var suite = new Benchmark("a", BenchmarkModule.suiteOf(planned, "."));

    assertThat(
            cell.building(suite, Optimization.Osize, cell.flags()).configuration().optimization())
        .isEqualTo("Osize");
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
