package dev.swiftmark.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

class BudgetsTest {
  private final NotMeasured blocked = NotMeasured.blocked("No device.");

  /** The program is measured on one target, and on the target "phone" it is not. */
  private static List<String> doubts(Scope scope, NotMeasured why) {
    Result lacking = Result.of(Runs.series("a", "phone", "leaks"), Unit.COUNT, why, "m");
    return new Budgets(List.of(Budgets.Budget.parse(scope, Metric.LEAKS, "0")))
        .inDoubt(List.of(Runs.count("a", "leaks", 0), lacking));
  }

  @Test
  void aBudgetIsUndecidedWhereOneOfItsFiguresCouldNotBeTaken() {
    assertThat(doubts(Scope.EVERYTHING, blocked))
        .singleElement()
        .asString()
        .contains("could not measure the leaks of a on phone");
    assertThat(doubts(Scope.of("a/block", "*"), blocked)).hasSize(1);
  }

  @Test
  void aFigureThatTheBudgetDoesNotCoverOrThatDoesNotApplyLeavesNoDoubt() {
    assertThat(doubts(Scope.of("*", "t"), blocked)).isEmpty();
    assertThat(doubts(Scope.of("b", "*"), blocked)).isEmpty();
    assertThat(doubts(Scope.EVERYTHING, new NotMeasured(Status.UNSUPPORTED, "No heap."))).isEmpty();
  }
}
