package dev.swiftmark.endtoend;

import dev.swiftmark.toolchains.base.Characters;
import dev.swiftmark.toolchains.base.Folding;

/** Joins folded lines again, so that no test depends on where a temporary path makes them break. */
final class Unfolding {
  private Unfolding() {}

  static String of(String text) {
    StringBuilder joined = new StringBuilder();
    String previous = null;
    String hanging = "";
    for (String line : text.split("\n", -1)) {
      if (previous != null && continues(previous, line, hanging)) {
        if (previous.endsWith(" \\")) joined.setLength(joined.length() - 2);
        joined.append(isCutInAWord(previous) ? "" : " ").append(line.strip());
      } else {
        joined.append(previous == null ? "" : "\n").append(line);
        hanging = " ".repeat(line.length() - line.stripLeading().length() + 2);
      }
      previous = line;
    }
    return joined.toString();
  }

  /** The rows of a table have two spaces between their columns. */
  private static boolean continues(String previous, String line, String hanging) {
    return line.equals(hanging + line.strip())
        && !line.isBlank()
        && !previous.strip().contains("  ")
        && Characters.width(previous + " " + line.strip()) > Folding.WIDTH;
  }

  private static boolean isCutInAWord(String line) {
    return Characters.width(line) == Folding.WIDTH && !line.strip().contains(" ");
  }
}
