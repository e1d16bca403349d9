package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.Toolchain;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sets each timing against the same program's with a pinned toolchain. */
public final class References {
  private References() {}

  /**
   * The forks of both must have been taken in turns. A timing of that toolchain itself gets none.
   */
  public static List<Result> attach(
      List<Result> results, List<Result> pinned, Toolchain.Identity toolchain) {
    Set<Dimension> compared = Set.of(Dimension.TOOLCHAIN);
    Map<Series, Result> references = new HashMap<>();
    pinned.forEach(result -> references.put(result.series().key(compared), result));
    List<Result> all = new ArrayList<>();
    for (Result result : results) {
      Result reference = references.get(result.series().key(compared));
      if (reference == null
          || !isTimed(result)
          || !isTimed(reference)
          || result.toolchain().equals(toolchain.selector())) {
        all.add(result);
        continue;
      }
      Interval estimate =
          Estimates.paired(
              Forks.means(reference.samples()),
              Forks.means(result.samples()),
              1 - Forks.CONFIDENCE);
      all.add(
          result.with(
              new Result.Reference(
                  toolchain.selector(),
                  toolchain.version(),
                  rounded(estimate.ratio()),
                  rounded(estimate.high() / estimate.ratio() - 1))));
    }
    return all;
  }

  /** From one night's ratio to another's, where both are to the same compiler. */
  static Optional<Interval> between(Result before, Result after) {
    Result.Reference first = before.reference();
    Result.Reference second = after.reference();
    if (first == null
        || second == null
        || !before.unit().equals(after.unit())
        || !first.version().equals(second.version())) return Optional.empty();
    double margin = Math.hypot(Math.log1p(first.error()), Math.log1p(second.error()));
    return Optional.of(Estimates.exact(first.ratio(), second.ratio()).widenedTo(margin));
  }

  private static boolean isTimed(Result result) {
    return result.isTiming() && result.value() > 0;
  }

  private static double rounded(double value) {
    return new BigDecimal(value, new MathContext(5)).doubleValue();
  }
}
