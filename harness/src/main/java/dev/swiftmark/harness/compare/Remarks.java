package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Comparison.Remark;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.toolchains.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds what sets two programs apart, besides their figures. */
record Remarks(Run base, Run candidate) {
  List<Remark> on(Result before, Result after) {
    Given first = base.source().givenTo(before.series());
    Given second = candidate.source().givenTo(after.series());
    List<Remark> remarks = new ArrayList<>();
    if (outputDiffers(before, after)) remarks.add(Remark.OUTPUT_DIFFERS);
    if (!after.metric().isOfTheBuild()) {
      if (!Objects.equals(first.files(), second.files())) remarks.add(Remark.INPUT_OR_DATA_DIFFERS);
      if (!first.env().equals(second.env())) remarks.add(Remark.VARIABLES_DIFFER);
    }
    if (after.inDoubt() > before.inDoubt()) remarks.add(Remark.LEAKS_IN_DOUBT);
    if (Stream.of(before, after)
        .anyMatch(each -> each.details().containsKey(Result.Detail.NOTHING_RAN.key())))
      remarks.add(Remark.NOTHING_RAN);
    if (Stream.of(before, after)
        .anyMatch(each -> each.details().containsKey(Result.Detail.UNLIKE_FIRST_CALL.key())))
      remarks.add(Remark.UNLIKE_FIRST_CALL);
    if (before.hasFewCalls() || after.hasFewCalls()) remarks.add(Remark.FEW_CALLS);
    return remarks;
  }

  /** Whether the two were started with the same arguments, variables, input and data. */
  boolean gotTheSame(Result before, Result after) {
    Given first = base.source().givenTo(before.series());
    Given second = candidate.source().givenTo(after.series());
    return before.configuration().args().equals(after.configuration().args())
        && Objects.equals(first.files(), second.files())
        && first.env().equals(second.env());
  }

  private boolean outputDiffers(Result before, Result after) {
    return (differ(before, after, Result.Detail.OUTPUT)
            || (before.target().equals(after.target())
                && differ(before, after, Result.Detail.CONSOLE)))
        && !isOneProgram(before, after);
  }

  private static boolean differ(Result before, Result after, Result.Detail detail) {
    Object first = before.details().get(detail.key());
    Object second = after.details().get(detail.key());
    return first != null && second != null && !first.equals(second);
  }

  /** If nothing else differs, the output varies by itself, and too slowly for one run to see. */
  private boolean isOneProgram(Result before, Result after) {
    return before.configuration().equals(after.configuration())
        && gotTheSame(before, after)
        && base.source().hashOf(before.series()).equals(candidate.source().hashOf(after.series()))
        && base.toolchain(before.toolchain())
            .map(Toolchain.Identity::fingerprint)
            .equals(candidate.toolchain(after.toolchain()).map(Toolchain.Identity::fingerprint))
        && (before.ran() == null || after.ran() == null || before.ran().equals(after.ran()));
  }
}
