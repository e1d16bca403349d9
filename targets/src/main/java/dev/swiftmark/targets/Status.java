package dev.swiftmark.targets;

import java.util.Locale;

/** How a measurement ended. */
public enum Status {
  OK,
  FAILED,
  TIMEOUT,
  UNSUPPORTED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
