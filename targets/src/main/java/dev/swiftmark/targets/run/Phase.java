package dev.swiftmark.targets.run;

import java.util.List;
import java.util.Optional;

/** A part of a {@code benchmark} block. The order is that of Barriers.h. */
public enum Phase {
  BODY("body"),
  SET_UP("setUp"),
  TEAR_DOWN("tearDown");

  private final String label;

  Phase(String label) {
    this.label = label;
  }

  /** Returns the part that left its block by throwing an error. */
  public static Optional<Phase> thatThrew(List<Report> reports) {
    return last("threw", reports);
  }

  /** Returns what to add to "It crashed in fork 2", which is empty where the part is unknown. */
  static String atTheEndOf(List<Report> reports) {
    return thatThrew(reports)
        .map(phase -> ", after " + phase + " threw an error")
        .or(() -> last("phase", reports).map(phase -> ", in " + phase))
        .orElse("");
  }

  private static Optional<Phase> last(String kind, List<Report> reports) {
    return reports.stream()
        .filter(report -> report.kind().equals(kind))
        .reduce((earlier, later) -> later)
        .map(report -> report.number(0))
        .filter(index -> index >= 0 && index < values().length)
        .map(index -> values()[index.intValue()]);
  }

  @Override
  public String toString() {
    return "the block's " + label;
  }
}
