package dev.swiftmark.harness.report;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Result.Detail;
import dev.swiftmark.harness.series.Metric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Where a block's score may not be the figure that its author meant. */
final class BlockNotes {
  private static final double SLOW_NANOSECONDS = 1e6;

  private BlockNotes() {}

  static String render(List<Result> results) {
    return note(
            results,
            result -> result.details().containsKey(Detail.UNLIKE_FIRST_CALL.key()),
            "The first call is unlike the rest, and is in no score. If the block uses up its input,"
                + " give it setUp:. To measure that call, use cold: true. It had: ",
            BlockNotes::firstCall)
        + note(
            results,
            BlockNotes::isSlow,
            "Slow blocks, in which a cost that comes less often than their calls can be missed: ",
            result -> " (" + result.detail(Detail.CALLS).orElseThrow() + " calls a fork)")
        + note(
            results,
            result -> result.detail(Detail.FORKS_OFF_PACE).isPresent(),
            "The machine was seldom at its best pace, so these times may be off by more than their"
                + " error. Run them again: ",
            result ->
                " (%d of %d forks)"
                    .formatted(
                        result.detail(Detail.FORKS_OFF_PACE).orElseThrow(),
                        result.figure().values().length))
        + note(
            results,
            result -> result.details().containsKey(Detail.ON_MAIN_ACTOR.key()),
            "On the main actor, since they or another block of their module need it, so each await"
                + " that leaves it includes the way back: ",
            result -> "");
  }

  private static boolean isSlow(Result result) {
    return result.hasFewCalls()
        || (result.detail(Detail.CALLS).isPresent()
            && result.metric() == Metric.TIME
            && result.value() >= SLOW_NANOSECONDS);
  }

  private static String firstCall(Result result) {
    return result.details().get(Detail.FIRST_CALL.key()) instanceof Number first
        ? " (%s %s)".formatted(result.metric(), Scale.brief(result.unit(), first.doubleValue()))
        : "";
  }

  /** Each block is named once, with what its first such result says. */
  private static String note(
      List<Result> results, Predicate<Result> applies, String text, Function<Result, String> says) {
    Map<String, String> blocks = new LinkedHashMap<>();
    for (Result result : results)
      if (result.measured() && applies.test(result))
        blocks.putIfAbsent(result.benchmark(), result.benchmark() + says.apply(result));
    return blocks.isEmpty()
        ? ""
        : text + Table.printable(String.join(", ", blocks.values())) + "\n";
  }
}
