package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Verdict;
import java.util.List;

/** Says when a baseline is out of date. A gain that it lacks could be lost again unseen. */
public final class Advice {
  private Advice() {}

  public static List<String> onAStoredBase(String base, List<Comparison> comparisons) {
    return any(comparisons, Verdict.IMPROVED) && comparisons.stream().noneMatch(Comparison::gates)
        ? List.of(
            "To keep what improved, update the baseline: put a new run in the place of "
                + base
                + ".")
        : List.of();
  }

  /** The command is the one that would write what was just measured. */
  public static List<String> onABaseline(String command, List<Comparison> comparisons) {
    String purpose;
    if (comparisons.stream().anyMatch(each -> each.gates() && each.verdict() == Verdict.REGRESSED))
      purpose = "If a rise is meant, accept it. --filter and --metric narrow this command:";
    else if (comparisons.stream().anyMatch(Comparison::gates)) return List.of();
    else if (any(comparisons, Verdict.IMPROVED))
      purpose = "To keep what improved, update the baseline and commit it:";
    else if (any(comparisons, Verdict.NEW))
      purpose = "To guard what is new, update the baseline and commit it:";
    else return List.of();
    return List.of(purpose, command);
  }

  private static boolean any(List<Comparison> comparisons, Verdict verdict) {
    return comparisons.stream().anyMatch(each -> each.verdict() == verdict);
  }
}
