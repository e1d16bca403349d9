package dev.swiftmark.testing;

import net.jqwik.api.statistics.Statistics;

/**
 * The least share of a property's inputs that must be accepted. Without one, a property that allows
 * a clean refusal would hold for code that refuses everything.
 *
 * @param inputs tells apart the kinds of input within one property
 */
public record AcceptedShare(String inputs, double leastPercent) {
  public void accepted() {
    count(true);
  }

  public void refused() {
    count(false);
  }

  /** jqwik checks the share once the property has had all its tries. */
  private void count(boolean isAccepted) {
    Statistics.label(inputs + " accepted")
        .collect(isAccepted)
        .coverage(seen -> seen.check(true).percentage(percent -> percent >= leastPercent));
  }
}
