package dev.swiftmark.harness.dashboard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Finds where a series moves to another level. docs/dashboard.md gives the method.
 *
 * @param threshold the share by which two levels must differ
 * @param noisy whether the values were sampled
 */
public record Steps(double threshold, boolean noisy) {
  /** Fewer values say too little of their noise. */
  private static final int FEWEST = 8;

  /** The median of |a − b|, for two normal values with a standard deviation of 1. */
  private static final double MEDIAN_MOVE = 0.954;

  /** The index is that of the first value at the new level. */
  public record Found(int index, double before, double after) {}

  public List<Found> in(double[] values) {
    if (!noisy) return levels(values, IntStream.rangeClosed(0, values.length).boxed().toList());
    if (values.length < FEWEST || Arrays.stream(values).anyMatch(value -> value <= 0))
      return List.of();
    double[] logs = Arrays.stream(values).map(Math::log).toArray();
    return levels(values, bounds(withoutSpikes(logs), penalty(logs)));
  }

  private List<Found> levels(double[] values, List<Integer> bounds) {
    List<Found> steps = new ArrayList<>();
    for (int i = 1; i + 1 < bounds.size(); i++) {
      double before = median(values, bounds.get(i - 1), bounds.get(i));
      double after = median(values, bounds.get(i), bounds.get(i + 1));
      if (Math.abs(after - before) > Math.abs(before) * threshold)
        steps.add(new Found(bounds.get(i), before, after));
    }
    return steps;
  }

  /** One bad night is no step. The last value has yet to show that it lasts. */
  private static double[] withoutSpikes(double[] values) {
    return IntStream.range(0, values.length)
        .map(i -> Math.max(0, Math.min(i - 1, values.length - 3)))
        .mapToDouble(from -> median(values, from, from + 3))
        .toArray();
  }

  /** What a step must explain. It grows with the places to look, and where noise is ill known. */
  private static double penalty(double[] values) {
    int n = values.length;
    double[] moves =
        IntStream.range(1, n).mapToDouble(i -> Math.abs(values[i] - values[i - 1])).toArray();
    double noise = median(moves, 0, moves.length) / MEDIAN_MOVE * (1 + 16.0 / n);
    return noise * noise * (16 + 4 * Math.log(n));
  }

  /** Starts with a level for each value, and joins the most alike neighbours while it can. */
  private static List<Integer> bounds(double[] values, double penalty) {
    int n = values.length;
    double[] sums = new double[n + 1];
    for (int i = 0; i < n; i++) sums[i + 1] = sums[i] + (values[i] - values[0]);
    TreeSet<Integer> bounds = new TreeSet<>(IntStream.rangeClosed(0, n).boxed().toList());
    double[] costs = new double[n];
    NavigableSet<Integer> weakestFirst =
        new TreeSet<>(
            Comparator.comparingDouble((Integer at) -> costs[at]).thenComparing(at -> at));
    List<Integer> changed = List.copyOf(bounds);
    while (true) {
      for (int at : changed) {
        if (at == 0 || at == n) continue;
        weakestFirst.remove(at);
        costs[at] = costOfJoining(sums, bounds.lower(at), at, bounds.higher(at));
        weakestFirst.add(at);
      }
      Integer weakest = weakestFirst.pollFirst();
      if (weakest == null || costs[weakest] > penalty) return List.copyOf(bounds);
      bounds.remove(weakest);
      changed = List.of(bounds.lower(weakest), bounds.higher(weakest));
    }
  }

  /** The rise in the sum of squares. */
  private static double costOfJoining(double[] sums, int from, int at, int to) {
    double left = at - from;
    double right = to - at;
    double gap = (sums[at] - sums[from]) / left - (sums[to] - sums[at]) / right;
    return gap * gap * left * right / (left + right);
  }

  private static double median(double[] values, int from, int to) {
    double[] sorted = Arrays.copyOfRange(values, from, to);
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
