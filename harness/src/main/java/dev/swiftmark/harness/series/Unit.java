package dev.swiftmark.harness.series;

/** The unit that a figure is stored in. Only text for people is scaled to larger ones. */
public enum Unit {
  NANOSECONDS("ns"),
  BYTES("B"),
  COUNT("count"),
  NANOSECONDS_PER_OPERATION("ns/op"),
  BYTES_PER_OPERATION("B/op"),
  COUNT_PER_OPERATION("count/op"),
  /** A timing as a multiple of the same program's with the reference toolchain. */
  TIMES_REFERENCE("x reference");

  private final String symbol;

  Unit(String symbol) {
    this.symbol = symbol;
  }

  public Unit perOperation() {
    return switch (this) {
      case NANOSECONDS -> NANOSECONDS_PER_OPERATION;
      case BYTES -> BYTES_PER_OPERATION;
      case COUNT -> COUNT_PER_OPERATION;
      default -> this;
    };
  }

  /** The same unit for a whole program: ns for ns/op. */
  public Unit whole() {
    return switch (this) {
      case NANOSECONDS_PER_OPERATION -> NANOSECONDS;
      case BYTES_PER_OPERATION -> BYTES;
      case COUNT_PER_OPERATION -> COUNT;
      default -> this;
    };
  }

  public boolean isPerOperation() {
    return this != whole();
  }

  @Override
  public String toString() {
    return symbol;
  }
}
