package dev.swiftmark.harness.report;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.series.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Explanations as text. The longer lists are cut short, with a row for the rest. */
public final class ExplanationReport {
  private static final int MOST_ROWS = 20;
  private static final int WIDEST_TEXT = 110;

  private ExplanationReport() {}

  public static String render(List<Explanation> explanations) {
    StringJoiner text = new StringJoiner("\n");
    for (Explanation each : explanations) {
      String cell = each.cell().configuration().label();
      boolean block = !each.benchmark().equals(each.cell().benchmark().name());
      text.add(
          "# "
              + Table.printable(each.benchmark() + " on " + cell)
              + (block ? ", per operation\n" : "\n"));
      if (each.totals().containsKey(Metric.RETAINS.id())) {
        text.add(lines(each.lines(), false));
        text.add(each.leaks().isEmpty() ? "Nothing leaks.\n" : leaks(each.leaks(), false));
      }
      if (!each.modules().isEmpty())
        text.add(bytes("Module", each.modules(), false))
            .add(bytes("Symbol", each.symbols(), false));
      each.gaps().forEach(gap -> text.add(gap(gap)));
    }
    return text.toString();
  }

  static String render(Change change) {
    StringJoiner text =
        new StringJoiner("\n")
            .add(
                "# What changed in "
                    + Table.printable(change.benchmark() + " on " + change.target())
                    + "\n");
    if (!change.lines().isEmpty()) text.add(lines(change.lines(), true));
    if (!change.leaks().isEmpty()) text.add(leaks(change.leaks(), true));
    if (!change.symbols().isEmpty()) text.add(bytes("Symbol", change.symbols(), true));
    change.gaps().forEach(gap -> text.add(gap(gap)));
    return text.toString();
  }

  private static String gap(Explanation.Gap gap) {
    return "Not explained (" + gap.status() + "):\n" + Failures.indented(gap.reason());
  }

  private static String lines(List<Explanation.Line> lines, boolean signed) {
    return table(
        List.of("Retains", "Releases", "Allocations", "Line"),
        lines,
        List.of(
            Explanation.Line::retains, Explanation.Line::releases, Explanation.Line::allocations),
        line -> line.location() + "  " + line.source(),
        signed);
  }

  private static String leaks(List<Explanation.Leak> leaks, boolean signed) {
    return table(
        List.of("Leaked", "Type, and where it was allocated"),
        leaks,
        List.of(Explanation.Leak::count),
        leak -> leak.type() + "  " + leak.location() + "  " + leak.source(),
        signed);
  }

  private static String bytes(String kind, List<Explanation.Bytes> parts, boolean signed) {
    return table(
        List.of("Bytes", kind),
        parts,
        List.of(part -> (double) part.bytes()),
        Explanation.Bytes::name,
        signed);
  }

  /** Columns of numbers, then one of text; the last row is their sum. */
  private static <T> String table(
      List<String> heading,
      List<T> rows,
      List<ToDoubleFunction<T>> columns,
      Function<T, String> label,
      boolean signed) {
    Table table = new Table(0).withRaggedEnd().add(heading);
    BiConsumer<List<T>, String> add =
        (summed, text) -> {
          List<String> cells = new ArrayList<>();
          columns.forEach(
              column -> cells.add(number(summed.stream().mapToDouble(column).sum(), signed)));
          cells.add(
              text.length() > WIDEST_TEXT ? text.substring(0, WIDEST_TEXT - 3) + "..." : text);
          table.add(cells);
        };
    rows.stream().limit(MOST_ROWS).forEach(row -> add.accept(List.of(row), label.apply(row)));
    if (rows.size() > MOST_ROWS)
      add.accept(rows.subList(MOST_ROWS, rows.size()), "(the rest; --format json has more)");
    add.accept(rows, "total");
    return table.toString();
  }

  private static String number(double value, boolean signed) {
    return (signed && value > 1e-9 ? "+" : "") + Scale.exactly(value);
  }
}
