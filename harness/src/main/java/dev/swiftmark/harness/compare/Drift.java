package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Run;
import dev.swiftmark.toolchains.Toolchain;
import java.util.List;

/** A shared machine drifts by more than any floor allows, and a gate that cries wolf is ignored. */
public final class Drift {
  /** Past this ratio, a file that the program reads is as likely a cause. */
  private static final double MOST = 1.5;

  private Drift() {}

  /** For a night's gate, which a somewhat slower timing of an unchanged program does not fail. */
  public static List<Comparison> excusedIn(List<Comparison> comparisons, Run base, Run night) {
    return comparisons.stream()
        .map(
            each ->
                couldBeDrift(each) && fingerprint(base, each).equals(fingerprint(night, each))
                    ? each.excused(
                        "Neither the source nor the toolchain changed, so it is put down to the"
                            + " machine.")
                    : each)
        .toList();
  }

  private static boolean couldBeDrift(Comparison each) {
    Double ratio = each.ratio();
    return each.gates()
        && Judge.isTiming(each.metric())
        && each.isSampled()
        && !each.sourceChanged()
        && ratio != null
        && ratio <= MOST;
  }

  private static List<String> fingerprint(Run run, Comparison comparison) {
    return run.toolchains().stream()
        .filter(each -> each.selector().equals(comparison.toolchain()))
        .map(Toolchain.Identity::fingerprint)
        .toList();
  }
}
