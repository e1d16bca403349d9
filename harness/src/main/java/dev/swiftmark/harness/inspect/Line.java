package dev.swiftmark.harness.inspect;

import org.jspecify.annotations.Nullable;

/** A line of the compiler's output, with its names still mangled. */
public record Line(String text, @Nullable Origin origin, @Nullable Cost cost) {
  /** The line of the user's source that it came from, counted from 1. */
  public record Origin(String file, int line) {}

  static Line plain(String text) {
    return new Line(text, null, null);
  }
}
