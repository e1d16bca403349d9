package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.toolchains.base.Characters;
import dev.swiftmark.toolchains.base.Folding;

/** Colour for a terminal, or none. Either way, users' text cannot steer it. */
public record Paint(boolean colours) {
  public static final Paint NONE = new Paint(false);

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
    String safe = Characters.printable(text);
    return colours && style != Style.PLAIN && !safe.isEmpty()
        ? "\u001b[" + style.code + "m" + safe + "\u001b[0m"
        : safe;
  }

  /** The text, folded to fit, with the end of its last line. */
  String line(Style style, String text) {
    return Folding.fit(Characters.printable(text))
        .lines()
        .map(line -> in(style, line) + "\n")
        .collect(joining());
  }
}
