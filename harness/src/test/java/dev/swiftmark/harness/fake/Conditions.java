package dev.swiftmark.harness.fake;

/**
 * What each timed batch of a launch meets.
 *
 * @param slowness how many times as long the machine takes over any work
 * @param waited the nanoseconds in which the CPU runs something else
 */
public record Conditions(double slowness, long waited, int preemptions, int sleeps) {
  public static final Conditions QUIET = slowedBy(1);

  public static Conditions slowedBy(double slowness) {
    return new Conditions(slowness, 0, 0, 0);
  }
}
