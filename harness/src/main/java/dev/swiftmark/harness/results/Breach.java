package dev.swiftmark.harness.results;

/** A figure that is over its budget. */
public record Breach(Result result, double limit) {
  public Breach {
    if (result == null || !result.measured())
      throw new IllegalArgumentException("a broken budget lacks its figure");
  }
}
