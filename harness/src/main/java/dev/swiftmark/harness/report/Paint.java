package dev.swiftmark.harness.report;

/** Colour for a terminal, or none. Either way, users' text cannot steer it. */
public record Paint(boolean colours) {
  /** With the codes of ECMA-48. */
  enum Style {
    PLAIN(0),
    BOLD(1),
    FAINT(2),
    RED(31),
    GREEN(32),
    YELLOW(33),
    CYAN(36);

    private final int code;

    Style(int code) {
      this.code = code;
    }
  }

  String in(Style style, String text) {
    String safe = Table.printable(text);
    return colours && style != Style.PLAIN
        ? "\u001b[" + style.code + "m" + safe + "\u001b[0m"
        : safe;
  }
}
