package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Result;
import java.util.List;

/** What the process's status means. */
final class ExitStatus {
  static final int FINE = 0;
  static final int GATE_FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int CELL_FAILED = 3;
  static final int UNDECIDED = 4;
  static final int BUG = 70;
  static final int INTERRUPTED = 130;

  private ExitStatus() {}

  static int of(Outcome outcome) {
    return switch (outcome) {
      case PASS -> FINE;
      case FAIL -> GATE_FAILED;
      case UNDECIDED -> UNDECIDED;
    };
  }

  /**
   * A side that fails to build, and sides with nothing in common, say more than the outcome does.
   */
  static int of(Judgement judgement, boolean baseFails) {
    if (judgement.candidateFails()) return CELL_FAILED;
    if (judgement.hasNothingToJudge()) return baseFails ? CELL_FAILED : BAD_INPUT;
    return of(judgement.outcome());
  }

  static int of(List<Result> results) {
    if (results.stream().anyMatch(Result::failed)) return CELL_FAILED;
    return results.stream().anyMatch(Result::measured) ? FINE : BAD_INPUT;
  }
}
