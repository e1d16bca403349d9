package dev.swiftmark.speed;

import java.util.List;

/** One speed goal: swiftmark's figure over a baseline's, taken in the same run. */
record Ratio(String what, double ours, double baseline, String unit, double least, double most)
    implements Row {
  static Ratio atMost(double most, String what, double ours, double baseline, String unit) {
    return new Ratio(what, ours, baseline, unit, 0, most);
  }

  @Override
  public List<String> cells() {
    double ratio = ours / baseline;
    String aim = least == 0 ? "<= " + most : ">= " + least;
    String verdict =
        least == 0 && Double.isInfinite(most)
            ? ""
            : ratio >= least && ratio <= most ? "met" : "MISSED";
    return List.of(
        what,
        "%.3f %s".formatted(ours, unit),
        "%.3f %s".formatted(baseline, unit),
        "%.2f".formatted(ratio),
        verdict.isEmpty() ? "" : aim,
        verdict);
  }
}
