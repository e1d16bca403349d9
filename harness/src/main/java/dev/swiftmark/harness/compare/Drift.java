package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Run;
import dev.swiftmark.toolchains.Toolchain;
import java.util.List;

/** A shared machine drifts by more than any floor allows, and a gate that cries wolf is ignored. */
public final class Drift {
  private Drift() {}

  /** For a night's gate, which no timing of an unchanged program fails. */
  public static List<Comparison> excusedIn(List<Comparison> comparisons, Run base, Run night) {
    return comparisons.stream()
        .map(
            each ->
                each.gates()
                        && each.isSampled()
                        && !each.sourceChanged()
                        && fingerprint(base, each).equals(fingerprint(night, each))
                    ? each.excused(
                        "Neither the source nor the toolchain changed, so the machine did.")
                    : each)
        .toList();
  }

  private static List<String> fingerprint(Run run, Comparison comparison) {
    return run.toolchains().stream()
        .filter(each -> each.selector().equals(comparison.toolchain()))
        .map(Toolchain.Identity::fingerprint)
        .toList();
  }
}
