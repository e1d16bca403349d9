package dev.swiftmark.targets.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a program or an object file stores.
 *
 * @param texts the strings that no symbol covers, a byte to a character and without their last zero
 * @param tables the bytes that the loader and the unwinder need, by what they are
 */
public record Contents(List<Symbol> symbols, List<String> texts, Map<String, Long> tables) {
  static final Contents NONE = new Contents(List.of(), List.of(), Map.of());

  /**
   * @param object the file that defined it, where a link's map says so; else empty
   */
  record Symbol(String name, long bytes, String object) {}

  /** Each run of bytes that a zero ends. */
  static List<String> textsIn(ByteBuffer bytes) {
    String all = ISO_8859_1.decode(bytes).toString();
    List<String> texts = new ArrayList<>();
    for (int start = 0, end; (end = all.indexOf(0, start)) >= 0; start = end + 1)
      if (end > start) texts.add(all.substring(start, end));
    return texts;
  }
}
