package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;

/** Earlier runs, which show how far a series moves from one run to the next by itself. */
public final class History {
  /** What is assumed without a history. */
  static final double FLOOR = 0.10;

  public static final int MOST_RUNS = 30;
  private static final int FEWEST_RUNS = 5;

  /** A difference of so many times the usual one is a real step, and no drift. */
  private static final double STEP = 8;

  private final Map<List<Object>, List<Double>> scores = new HashMap<>();

  /** Add them oldest first. */
  public void add(Run run) {
    for (Result result : run.results()) {
      if (result.error() != null && result.value() > 0)
        scores.computeIfAbsent(key(result), unused -> new ArrayList<>()).add(result.value());
    }
  }

  /**
   * As a log ratio: how far apart two runs of an unchanged series can be. Empty without enough
   * runs.
   */
  OptionalDouble drift(Result result, double alpha) {
    List<Double> series = scores.getOrDefault(key(result), List.of());
    if (series.size() < FEWEST_RUNS) return OptionalDouble.empty();
    double[] moves =
        IntStream.range(1, series.size())
            .mapToDouble(i -> Math.abs(Math.log(series.get(i) / series.get(i - 1))))
            .sorted()
            .toArray();
    double usual = moves[moves.length * 2 / 3];
    double[] squares =
        Arrays.stream(moves)
            .filter(move -> move <= STEP * usual)
            .map(move -> move * move)
            .toArray();
    // Neighbouring differences share a run, which costs a third of the degrees of freedom.
    return OptionalDouble.of(
        Estimate.t(squares.length * 2.0 / 3, alpha)
            * Math.sqrt(Arrays.stream(squares).average().orElseThrow()));
  }

  private static List<Object> key(Result result) {
    return List.of(Dimension.key(result, Set.of()), String.valueOf(result.machine()));
  }
}
