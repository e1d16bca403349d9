package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;

/** One instruction does other work on another architecture, so their counts say nothing. */
final class InstructionSets {
  private InstructionSets() {}

  /** Whether both figures count instructions, and not those of one set. */
  static boolean differ(Result before, Result after) {
    boolean counts =
        after.metric() == Metric.INSTRUCTIONS
            || (after.metric() == Metric.LAUNCH && after.unit() == Unit.COUNT);
    // A stored figure may lack the detail. Valgrind's method names the set too, and a board's does
    // not.
    boolean alike =
        before.methodName().equals(after.methodName())
            && (before.target().equals(after.target())
                || before.methodName().startsWith("Valgrind"));
    return counts && !alike && !of(before).equals(of(after));
  }

  static String of(Result result) {
    return result.details().get(Result.Detail.INSTRUCTION_SET.key()) instanceof String named
        ? named
        : "that of " + result.target();
  }
}
