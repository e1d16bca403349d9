package dev.swiftmark.harness.inspect;

import java.util.List;
import java.util.regex.Pattern;

/** One of the languages that the compiler prints. */
interface Dialect {
  /** Leaves out the debug information, which is there only to give lines their origins. */
  List<Section> read(List<String> lines, Origins origins);

  /** The costs that can be counted in this language. */
  List<Cost> costs();

  /** Made by {@link Span#tokens}. */
  Pattern tokens();

  /**
   * Without what differs between two builds of the same code, besides comments and the names of
   * values. Blank if that is the whole line.
   */
  String withoutNoise(String line);
}
