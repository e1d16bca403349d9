package dev.swiftmark.harness.report;

import dev.swiftmark.harness.report.Column.Entry;
import dev.swiftmark.harness.report.Column.Role;
import dev.swiftmark.toolchains.base.Characters;
import dev.swiftmark.toolchains.base.Folding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Text in aligned columns, given row by row. It is fitted to the width of all output. */
public final class Table {
  private final int leftAligned;
  private boolean ragged;
  private boolean sideBySide;
  private final List<List<String>> rows = new ArrayList<>();

  /** So many columns are aligned left, and the others right. */
  public Table(int leftAligned) {
    this.leftAligned = leftAligned;
  }

  /** The last column is free text, and is not aligned right. */
  Table withRaggedEnd() {
    ragged = true;
    return this;
  }

  /** The first column names a row, and the others can go into several tables. */
  static Table ofWords() {
    Table table = new Table(1);
    table.sideBySide = true;
    return table;
  }

  public Table add(List<String> row) {
    rows.add(row);
    return this;
  }

  public Table add(String... row) {
    return add(List.of(row));
  }

  static String printable(String text) {
    return Characters.printable(text);
  }

  @Override
  public String toString() {
    return within(Folding.WIDTH);
  }

  /** For a table under a title. */
  public String indented() {
    return within(Folding.WIDTH - 2).indent(2);
  }

  String within(int width) {
    int count = rows.stream().mapToInt(List::size).max().orElse(0);
    List<Column> columns =
        IntStream.range(0, count)
            .mapToObj(
                at ->
                    new Column(
                        role(at, count),
                        "",
                        "",
                        rows.stream()
                            .map(row -> at < row.size() ? Entry.of(row.get(at)) : Entry.BLANK)
                            .toList()))
            .toList();
    return new Grid(columns, "").text(Paint.NONE, width);
  }

  private Role role(int column, int count) {
    if (column == count - 1 && (ragged || column < leftAligned)) return Role.PROSE;
    if (column < leftAligned) return Role.NAME;
    return sideBySide ? Role.WORD : ragged ? Role.COMMON : Role.FIGURE;
  }
}
