package dev.swiftmark.harness.inspect;

import java.util.Locale;

/** A kind of instruction that is counted in each function. */
public enum Cost {
  RETAINS,
  RELEASES,
  ALLOCATIONS,
  VTABLE,
  WITNESS,
  /** Below SIL, a call through a vtable, a witness table or a closure looks the same. */
  INDIRECT,
  CASTS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
