package dev.swiftmark.harness.inspect;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A function, or what lies between two.
 *
 * @param symbol null outside functions
 */
public record Section(@Nullable String symbol, List<Line> lines) {
  public static final String UNREAD = "?";

  private static final Pattern INSTRUCTION = Pattern.compile(" +(?:[^ .]|\\.ins[tn]\\b)");

  public boolean isFunction() {
    return symbol != null;
  }

  /**
   * Every dialect indents an instruction. Of the assembler's directives, only .inst and .insn make
   * one.
   */
  public boolean hasInstructions() {
    return lines.stream().anyMatch(line -> INSTRUCTION.matcher(line.text()).lookingAt());
  }

  public long count(Cost cost) {
    return lines.stream().filter(line -> line.cost() == cost).count();
  }

  /** A function that could not be read has no count, which is not the same as 0. */
  public String shownCount(Cost cost) {
    return hasInstructions() ? String.valueOf(count(cost)) : UNREAD;
  }
}
