package dev.swiftmark.targets.binary;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The size of a program.
 *
 * @param details the bytes of each {@link Part}, which add up to the whole, and other figures
 * @param method what was measured
 */
public record Size(long bytes, Map<String, Long> details, String method) {
  public enum Part {
    CODE,
    DATA,
    /** Swift's reflection, type and conformance records. */
    METADATA,
    /** Headers, tables for the loader and the unwinder, and padding. */
    OTHER
  }

  /** Names the parts, and gives to {@link Part#OTHER} what the others leave of the whole. */
  static Map<String, Long> parts(long whole, Map<Part, Long> known) {
    Map<String, Long> parts = new LinkedHashMap<>();
    long left = whole;
    for (Part part : Part.values()) {
      long bytes = part == Part.OTHER ? left : known.getOrDefault(part, 0L);
      parts.put(part.name().toLowerCase(Locale.ROOT), bytes);
      left -= bytes;
    }
    return parts;
  }
}
