package dev.swiftmark.harness.inspect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function, or what lies between two.
 *
 * @param symbol null outside functions
 */
public record Section(@Nullable String symbol, List<Line> lines) {
  public boolean isFunction() {
    return symbol != null;
  }

  public long count(Cost cost) {
    return lines.stream().filter(line -> line.cost() == cost).count();
  }
}
