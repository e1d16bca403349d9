package dev.swiftmark.harness.dashboard;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.swiftmark.harness.results.Comparison;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a group of benchmarks has moved in one metric. An empty name stands for all, so that the page
 * has a row for any choice of filters and computes nothing.
 *
 * @param count of the series that have two figures
 * @param mean the geometric mean of their ratios, in which 0 to 0 counts as 1. Null if none has one
 * @param withoutRatio how many rose from 0 or fell to it, and so are in no mean
 * @param worst null if none rose
 * @param best null if none fell
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
record GroupSummary(
    String group,
    String toolchain,
    String target,
    String optimization,
    int count,
    @Nullable Float mean,
    int withoutRatio,
    @Nullable Move worst,
    @Nullable Move best) {
  /** The ratio is null for a rise from 0. */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Move(int series, double base, double candidate, @Nullable Double ratio) {
    /** A move from 0 or to it is further than any other. */
    double logarithm() {
      if (ratio != null && ratio > 0) return Math.log(ratio);
      return candidate == base ? 0 : Math.copySign(Double.POSITIVE_INFINITY, candidate - base);
    }
  }

  private record Key(String group, String toolchain, String target, String optimization) {}

  /** Takes the verdicts on one metric, unchanged ones included. */
  static List<GroupSummary> of(
      List<Comparison> comparisons, ShownRun run, IntFunction<String> groupOfSeries) {
    Map<Key, List<Move>> groups = new LinkedHashMap<>();
    for (Comparison each : comparisons) {
      Double base = each.base();
      Double candidate = each.candidate();
      // Timings of two machines have figures, and no ratio that means anything.
      if (base == null || candidate == null || !each.verdict().isCompared()) continue;
      if (each.ratio() == null && base > 0) continue;
      Move move = new Move(run.numberOf(each), base, candidate, each.ratio());
      for (String group : List.of("", groupOfSeries.apply(move.series())))
        for (String toolchain : List.of("", each.toolchain()))
          for (String target : List.of("", each.target()))
            for (String level : List.of("", each.optimization()))
              groups
                  .computeIfAbsent(
                      new Key(group, toolchain, target, level), unused -> new ArrayList<>())
                  .add(move);
    }
    return groups.entrySet().stream().map(each -> of(each.getKey(), each.getValue())).toList();
  }

  private static GroupSummary of(Key key, List<Move> moves) {
    DoubleSummaryStatistics finite =
        moves.stream().mapToDouble(Move::logarithm).filter(Double::isFinite).summaryStatistics();
    Comparator<Move> order =
        Comparator.comparingDouble(Move::logarithm)
            .thenComparingDouble(move -> move.candidate() - move.base());
    return new GroupSummary(
        key.group(),
        key.toolchain(),
        key.target(),
        key.optimization(),
        moves.size(),
        finite.getCount() == 0 ? null : (float) Math.exp(finite.getAverage()),
        moves.size() - (int) finite.getCount(),
        moves.stream().filter(move -> move.logarithm() > 0).max(order).orElse(null),
        moves.stream().filter(move -> move.logarithm() < 0).min(order).orElse(null));
  }
}
