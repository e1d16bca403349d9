package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.toolchains.base.Characters;
import dev.swiftmark.toolchains.base.Folding;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table that is not yet laid out.
 *
 * @param footing what holds for every row; empty for nothing
 */
record Grid(List<Column> columns, String footing) {
  int rows() {
    return columns.isEmpty() ? 0 : columns.get(0).entries().size();
  }

  String text(Paint paint) {
    return text(paint, Folding.WIDTH);
  }

  String text(Paint paint, int width) {
    if (rows() == 0) return "";
    return GridLayout.best(columns, width).render(paint)
        + (footing.isEmpty()
            ? ""
            : Folding.within(Characters.printable(footing), width).stream()
                .map(line -> paint.in(Style.FAINT, line) + "\n")
                .collect(joining()));
  }

  /** How long its text is, with more for what is hard to read. */
  int cost() {
    return cost(Folding.WIDTH);
  }

  int cost(int width) {
    return GridLayout.best(columns, width).cost();
  }

  String markdown() {
    if (rows() == 0) return "";
    List<List<String>> rows =
        IntStream.range(0, rows())
            .mapToObj(
                row ->
                    columns.stream()
                        .map(
                            column ->
                                column.entries().get(row).text().strip().replaceAll(" +", " "))
                        .toList())
            .toList();
    return Markdown.table(
            columns.stream().map(each -> (each.group() + " " + each.title()).strip()).toList(),
            column -> columns.get(column).role().isAlignedLeft(),
            rows)
        + (footing.isEmpty() ? "" : "\n" + Markdown.escape(footing) + "\n");
  }
}
