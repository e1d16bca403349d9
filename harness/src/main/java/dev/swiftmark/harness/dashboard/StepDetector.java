package dev.swiftmark.harness.dashboard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Finds where a series moves to another level. docs/dashboard.md gives the method.
 *
 * @param threshold the share by which two levels must differ
 * @param noisy whether the values were sampled
 */
public record StepDetector(double threshold, boolean noisy) {
  /** Fewer values say too little of their noise. */
  private static final int FEWEST = 8;

  /** The median of |a − b|, for two normal values with a standard deviation of 1. */
  private static final double MEDIAN_MOVE = 0.954;

  /** The index is that of the first value at the new level. */
  public record Shift(int index, double before, double after) {}

  private record Bound(int at, double cost) implements Comparable<Bound> {
    @Override
    public int compareTo(Bound other) {
      return cost == other.cost ? at - other.at : Double.compare(cost, other.cost);
    }
  }

  boolean canSearch(double[] values) {
    return !noisy
        || (values.length >= FEWEST && Arrays.stream(values).allMatch(value -> value > 0));
  }

  public List<Shift> in(double[] values) {
    if (!noisy) return levels(values, IntStream.rangeClosed(0, values.length).boxed().toList());
    if (!canSearch(values)) return List.of();
    double[] logs = Arrays.stream(values).map(Math::log).toArray();
    return levels(values, bounds(withoutSpikes(logs), penalty(logs)));
  }

  private List<Shift> levels(double[] values, List<Integer> bounds) {
    List<Shift> steps = new ArrayList<>();
    for (int i = 1; i + 1 < bounds.size(); i++) {
      double before = median(values, bounds.get(i - 1), bounds.get(i));
      double after = median(values, bounds.get(i), bounds.get(i + 1));
      if (Math.abs(after - before) > Math.abs(before) * threshold)
        steps.add(new Shift(bounds.get(i), before, after));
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
    // The bounds form a linked list. The queue keeps outdated costs, which are passed over.
    int[] lower = IntStream.rangeClosed(-1, n - 1).toArray();
    int[] higher = IntStream.rangeClosed(1, n + 1).toArray();
    Bound[] current = new Bound[n + 1];
    PriorityQueue<Bound> weakestFirst = new PriorityQueue<>();
    IntConsumer weigh =
        at -> {
          if (at == 0 || at == n) return;
          current[at] = new Bound(at, costOfJoining(sums, lower[at], at, higher[at]));
          weakestFirst.add(current[at]);
        };
    IntStream.range(1, n).forEach(weigh);
    for (Bound weakest = weakestFirst.poll();
        weakest != null && weakest.cost() <= penalty;
        weakest = weakestFirst.poll()) {
      int at = weakest.at();
      if (!weakest.equals(current[at]) || higher[lower[at]] != at) continue;
      higher[lower[at]] = higher[at];
      lower[higher[at]] = lower[at];
      weigh.accept(lower[at]);
      weigh.accept(higher[at]);
    }
    return IntStream.iterate(0, at -> at <= n, at -> higher[at]).boxed().toList();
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
