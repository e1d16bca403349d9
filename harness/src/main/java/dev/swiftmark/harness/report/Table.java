package dev.swiftmark.harness.report;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Text in aligned columns. */
public final class Table {
  private final int leftAligned;
  private boolean ragged;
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

  public Table add(List<String> row) {
    rows.add(row.stream().map(Table::printable).toList());
    return this;
  }

  public Table add(String... row) {
    return add(List.of(row));
  }

  /** Names come from users' code, and must not steer a terminal or break a row. */
  static String printable(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++)
      if (Character.isISOControl(characters[i])) characters[i] = ' ';
    return new String(characters);
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++)
        widths[column] = Math.max(widths[column], row.get(column).length());
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int column = 0; column < row.size(); column++) {
        String padding = " ".repeat(widths[column] - row.get(column).length());
        line.add(
            column < leftAligned || (ragged && column == row.size() - 1)
                ? row.get(column) + padding
                : padding + row.get(column));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
