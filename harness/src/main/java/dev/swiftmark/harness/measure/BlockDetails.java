package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Result.Detail;
import dev.swiftmark.targets.run.Block;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a reader must know beside a block's time, or on a board beside its instructions. */
final class BlockDetails {
  private static final double NEAR_EMPTY = 2;

  /** A first call is unlike the rest if it costs this many times as much. */
  private static final double DEARER = 5;

  /** The other way takes more, since a periodic cost alone lifts the mean above any one call. */
  private static final double CHEAPER = 100;

  private BlockDetails() {}

  /**
   * @param warmingUp how much more any first call may cost, for page faults, cold caches and lazy
   *     binding, before that says something of the block
   */
  static Map<String, Object> of(
      Subject subject, double score, List<BlockRun> runs, double warmingUp) {
    double empty = brief(Forks.mean(runs.stream().map(BlockRun::emptyLoop).toList()));
    Map<String, Object> details = new TreeMap<>(Map.of("emptyLoop", empty));
    long factor = subject.runnable().legacyFactor();
    if (factor != 1) details.put(Detail.LEGACY_FACTOR.key(), factor);
    if (score < NEAR_EMPTY * empty * (double) factor) details.put("nearEmptyLoop", true);
    if (subject.has(Block.Trait.ON_MAIN_ACTOR)) details.put(Detail.ON_MAIN_ACTOR.key(), true);
    List<BlockRun.Batch> batches = runs.stream().flatMap(run -> run.batches().stream()).toList();
    double waited = (double) batches.stream().mapToLong(BlockRun.Batch::waited).sum();
    double work = (double) batches.stream().mapToLong(BlockRun.Batch::work).sum();
    if (waited > 0) details.put("waitedShare", brief(waited / (waited + work)));
    if (subject.has(Block.Trait.COLD)) return details;
    details.put(Detail.CALLS.key(), runs.stream().mapToLong(BlockRun::calls).min().orElseThrow());
    // A first call with a count of 1 bears all that the body does before its loop.
    if (subject.has(Block.Trait.TAKES_COUNT)) return details;
    // Noise only lengthens a call, so the quickest fork's is the truest.
    runs.stream()
        .flatMapToDouble(run -> run.first().stream().mapToDouble(run::perOperation))
        .min()
        .ifPresent(
            first -> {
              details.put(Detail.FIRST_CALL.key(), brief(first));
              if (areUnlike(first, score, warmingUp))
                details.put(Detail.UNLIKE_FIRST_CALL.key(), true);
            });
    return details;
  }

  static boolean areUnlike(double first, double rest, double allowance) {
    return first > DEARER * rest + allowance || rest > CHEAPER * (first + allowance);
  }

  static double brief(double figure) {
    return new BigDecimal(figure, new MathContext(3)).doubleValue();
  }
}
