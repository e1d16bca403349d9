package dev.swiftmark.harness.report;

import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.CallPaths.FunctionCost;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.series.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.UnaryOperator;

/** The tables that only a profile has: its kinds of work, and its functions. */
record ProfileText(Breakdown work, CallPaths paths, Metric metric) {
  private static final int MOST_FUNCTIONS = 15;
  private static final int MOST_OF_THE_USERS = 10;

  static Optional<ProfileText> of(Explanation explanation) {
    return explanation
        .profiled()
        .map(
            metric ->
                new ProfileText(
                    explanation.breakdown(Breakdown.Kind.WORK).orElseThrow(),
                    explanation.paths(),
                    metric));
  }

  /** What a sampled profile rests on. The margin is that of a share of one half, at 95%. */
  static String basis(Explanation.Samples samples, boolean isChange) {
    String launches = samples.launches() + (samples.launches() == 1 ? " launch" : " launches");
    String margin =
        isChange
            ? "Only what changed by more than its noise has a row."
            : String.format(
                Locale.ROOT,
                "A share can be off by %.1f points.",
                98 / Math.sqrt((double) samples.effective()));
    return "Processor time of all threads, from "
        + samples.count()
        + " samples in "
        + launches
        + ". "
        + margin
        + "\n";
  }

  /** Whether a part would round to 0.0%. */
  static boolean isSlight(double part, double total) {
    return Math.abs(part) < total / 2000;
  }

  static String share(double part, double total) {
    if (part > 0 && isSlight(part, total)) return "<0.1%";
    return String.format(Locale.ROOT, "%.1f%%", 100 * part / total);
  }

  /** A change has no shares, since its rows can cancel out. */
  String shares(String heading, DoubleFunction<String> number, boolean isChange) {
    double total = work.total().get(metric);
    Table table =
        new Table(0).withRaggedEnd().add(heading, isChange ? "" : "Share", work.kind().heading());
    for (Breakdown.Row row : work.allRows()) {
      double figure = row.figure(metric);
      String share = isChange ? "" : share(figure, total);
      table.add(number.apply(figure), share, row.label(Breakdown.Label.NAME));
    }
    return table.add(number.apply(total), "", "total").toString();
  }

  /** The dearest by what they do themselves, and then the user's by all that they lead to. */
  List<String> functions(
      DoubleFunction<String> number, DoublePredicate isWorthARow, UnaryOperator<String> shortened) {
    List<FunctionCost> all = paths.byFunction(metric);
    List<FunctionCost> dearest =
        all.stream().filter(each -> isWorthARow.test(each.own())).limit(MOST_FUNCTIONS).toList();
    List<FunctionCost> users =
        all.stream()
            .filter(each -> each.hasLines() && isWorthARow.test(each.inclusive()))
            .sorted(Comparator.comparingDouble(each -> -Math.abs(each.inclusive())))
            .limit(MOST_OF_THE_USERS)
            .toList();
    return List.of(
        table("Function", dearest, number, shortened),
        dearest.containsAll(users)
            ? ""
            : table("Function that holds your lines", users, number, shortened));
  }

  private static String table(
      String heading,
      List<FunctionCost> rows,
      DoubleFunction<String> number,
      UnaryOperator<String> shortened) {
    if (rows.isEmpty()) return "";
    Table table = new Table(0).withRaggedEnd().add("Own", "Inclusive", heading);
    for (FunctionCost row : rows)
      table.add(
          number.apply(row.own()), number.apply(row.inclusive()), shortened.apply(row.name()));
    return table.toString();
  }
}
