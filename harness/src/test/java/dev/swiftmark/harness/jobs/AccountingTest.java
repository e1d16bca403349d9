package dev.swiftmark.harness.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.fake.FakeProgram;
import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.results.Account;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A night says why it has no lines for a regression, and fails all the same. */
class AccountingTest extends OnAFakeMachine {
  private Run night(FakeProgram program) throws IOException {
    return new Nightly(machine.newCommand(), machine.settings("allocations", program)).measure();
  }

  @Test
  void aRiseThatDoesNotComeBackGetsNoLines() throws IOException {
    FakeProgram program = machine.program("p").allocating(launch -> 3);
    assertThat(night(program).accounts()).isEmpty();

    Run night = night(program.allocating(launch -> 5));

    assertThat(night.outcome()).isEqualTo(Outcome.FAIL);
    assertThat(night.accounts())
        .extracting(Account::reason)
        .containsExactly("Built again, the two programs do not differ as the two nights did.");
  }

  @Test
  void anEditWithoutACommitCannotBeTakenApart() throws IOException {
    night(machine.program("p").allocating(launch -> 3));

    Run night = night(machine.program("p").allocating(launch -> 5));

    assertThat(night.outcome()).isEqualTo(Outcome.FAIL);
    assertThat(night.accounts().get(0).reason()).contains("It has no commit");
  }
}
