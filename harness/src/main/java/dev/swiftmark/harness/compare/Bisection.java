package dev.swiftmark.harness.compare;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;

/**
 * Where a sequence turns from good to bad. Any that lie between the two could not be judged.
 *
 * @param lastGood an index into the sequence, as is {@code firstBad}
 */
public record Bisection(int lastGood, int firstBad) {
  public enum Finding {
    GOOD,
    BAD,
    SKIPPED
  }

  /** The first is known to be good, and the last to be bad. */
  public static Bisection of(int length, IOFunction<Integer, Finding> test) throws IOException {
    int good = 0;
    int bad = length - 1;
    Set<Integer> skipped = new HashSet<>();
    while (true) {
      double middle = (good + bad) / 2.0;
      Optional<Integer> next =
          IntStream.range(good + 1, bad)
              .boxed()
              .filter(index -> !skipped.contains(index))
              .min(Comparator.comparingDouble(index -> Math.abs(index - middle)));
      if (next.isEmpty()) return new Bisection(good, bad);
      switch (test.apply(next.get())) {
        case GOOD -> good = next.get();
        case BAD -> bad = next.get();
        case SKIPPED -> skipped.add(next.get());
      }
    }
  }
}
