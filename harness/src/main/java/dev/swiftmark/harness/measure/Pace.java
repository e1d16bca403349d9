package dev.swiftmark.harness.measure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How fast a machine can go, by the time that fixed work took beside each fork so far. The
 * program's own times play no part, so a slow operation is never taken for a slow machine.
 */
final class Pace {
  /** A fork is off the pace if the fixed work's time differs by more than this share. */
  private static final double TOLERANCE = 0.1;

  private final List<Double> ascending = new ArrayList<>();

  /**
   * The forks that make a score.
   *
   * @param kept their indices, in the order in which they were taken
   * @param offPace how many of them are there only for want of better ones
   */
  record Choice(List<Integer> kept, int offPace) {}

  void add(double nanoseconds) {
    int found = Collections.binarySearch(ascending, nanoseconds);
    ascending.add(found < 0 ? -found - 1 : found, nanoseconds);
  }

  /** A burst that fewer than one fork in ten saw is no pace that could be had again. */
  double best() {
    return ascending.get(ascending.size() / 10);
  }

  /** Keeps all forks at the best pace, and the nearest others as far as those are too few. */
  Choice choose(List<Double> forks, int fewest) {
    List<Double> distances = forks.stream().map(fork -> Math.abs(fork / best() - 1)).toList();
    int onPace = (int) distances.stream().filter(distance -> distance <= TOLERANCE).count();
    List<Integer> kept =
        IntStream.range(0, forks.size())
            .boxed()
            .sorted(Comparator.comparing(distances::get))
            .limit(Math.max(onPace, fewest))
            .sorted()
            .toList();
    return new Choice(kept, kept.size() - onPace);
  }
}
