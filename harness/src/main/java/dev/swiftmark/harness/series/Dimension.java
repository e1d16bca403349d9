package dev.swiftmark.harness.series;

/** What the two sides of a comparison can differ in, besides their source. */
public enum Dimension {
  TOOLCHAIN,
  TARGET,
  OPTIMIZATION,
  FLAGS,
  ARGUMENTS
}
