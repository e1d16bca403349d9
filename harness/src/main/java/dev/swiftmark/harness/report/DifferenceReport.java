package dev.swiftmark.harness.report;

import dev.swiftmark.harness.inspect.Cost;
import dev.swiftmark.harness.inspect.Difference;
import dev.swiftmark.harness.inspect.Listing;
import dev.swiftmark.harness.inspect.Section;
import dev.swiftmark.harness.report.Paint.Style;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that differ between two listings, and then how their counts do. */
public final class DifferenceReport {
  private DifferenceReport() {}

  /** The side is what made the other listing, as the user gave it. */
  public static String render(Listing base, Listing other, String side, Paint paint) {
    List<Difference> all = Difference.between(base, other);
    StringBuilder text = new StringBuilder();
    text.append(paint.in(Style.RED, "--- " + ListingReport.title(base))).append('\n');
    text.append(paint.in(Style.GREEN, "+++ " + ListingReport.title(other) + " (" + side + ")"));
    text.append('\n');
    for (Difference difference : all) {
      if (!difference.differs()) continue;
      text.append('\n').append(paint.in(Style.BOLD, "=== " + difference.name())).append('\n');
      for (String line : difference.hunks()) text.append(paint.in(style(line), line)).append('\n');
    }
    List<Difference> functions = all.subList(0, all.size() - 1);
    List<Difference> changed = functions.stream().filter(Difference::differs).toList();
    List<Cost> costs = base.costs().stream().filter(other.costs()::contains).toList();
    String verdict =
        all.stream().noneMatch(Difference::differs)
            ? "No difference."
            : "Functions that differ: " + changed.size() + " of " + functions.size() + ".";
    return text
        + "\n"
        + counts(changed, costs)
        + ListingReport.unread(base)
        + ListingReport.unread(other)
        + verdict
        + "\n";
  }

  private static Style style(String line) {
    return line.startsWith("-")
        ? Style.RED
        : line.startsWith("+") ? Style.GREEN : line.startsWith("@") ? Style.FAINT : Style.PLAIN;
  }

  private static String counts(List<Difference> changed, List<Cost> costs) {
    if (changed.isEmpty() || costs.isEmpty()) return "";
    Table table = ListingReport.countTable(costs);
    for (Difference each : changed)
      table.add(ListingReport.row(costs, cost -> change(each, cost), each.name()));
    return table.toString();
  }

  private static String change(Difference difference, Cost cost) {
    String before = count(difference.before(), cost);
    String after = count(difference.after(), cost);
    return before.equals(after) ? before : before + " -> " + after;
  }

  private static String count(@Nullable Section function, Cost cost) {
    return function == null ? "-" : function.shownCount(cost);
  }
}
