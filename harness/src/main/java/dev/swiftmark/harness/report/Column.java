package dev.swiftmark.harness.report;

import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.toolchains.base.Characters;
import java.util.ArrayList;
import java.util.List;

/**
 * One column of a {@link Grid}.
 *
 * @param group the heading over it and its neighbours, which stay together; empty for none
 */
record Column(Role role, String group, String title, List<Entry> entries) {
  /** What a column holds decides how it is aligned, and how it gives way. */
  enum Role {
    /** It says what a row is about. It is in every part of a split table, and can overflow. */
    NAME,
    /** Like a name, but it overflows only if that of the names is not enough. */
    LABEL,
    /** It belongs to all the figures of a row, and so is in every part. */
    COMMON,
    FIGURE,
    /** A figure that is aligned left. */
    WORD,
    /** Free text in the last column, which is folded. */
    PROSE;

    boolean isRepeated() {
      return this == NAME || this == LABEL || this == COMMON;
    }

    boolean isAlignedLeft() {
      return this != COMMON && this != FIGURE;
    }
  }

  /**
   * What one row has in the column.
   *
   * @param prefix the start of the text that can be said once above its rows, such as a program
   */
  record Entry(String text, Style style, String prefix) {
    static final Entry BLANK = of("");

    /** For a figure that was not asked for, or does not apply. */
    static final Entry ABSENT = of("-", Style.FAINT);

    Entry {
      text = Characters.printable(text);
      prefix = Characters.printable(prefix);
    }

    static Entry of(String text) {
      return of(text, Style.PLAIN);
    }

    static Entry of(String text, Style style) {
      return new Entry(text, style, "");
    }
  }

  Column {
    group = Characters.printable(group);
    title = Characters.printable(title);
  }

  static Column of(Role role, String title, List<String> texts) {
    return new Column(role, "", title, texts.stream().map(Entry::of).toList());
  }

  boolean isConstant() {
    return entries.stream().allMatch(entry -> entry.text().equals(entries.get(0).text()));
  }

  /** A prefix of one row saves nothing by a line of its own. */
  Column withoutLonePrefixes() {
    List<Entry> kept = new ArrayList<>();
    for (int row = 0; row < entries.size(); row++) {
      Entry entry = entries.get(row);
      boolean shared = hasPrefix(row - 1, entry.prefix()) || hasPrefix(row + 1, entry.prefix());
      kept.add(shared ? entry : Entry.of(entry.text(), entry.style()));
    }
    return new Column(role, group, title, kept);
  }

  private boolean hasPrefix(int row, String prefix) {
    return row >= 0 && row < entries.size() && entries.get(row).prefix().equals(prefix);
  }
}
