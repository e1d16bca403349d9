package dev.swiftmark.targets.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The sections of a 64-bit Mach-O file. Segments grow in 16 KiB steps, so they would say little.
 */
final class MachO {
  static final int THIN = 0xcffaedfe;
  static final int UNIVERSAL = 0xcafebabe;
  private static final int HEADER = 32;
  private static final int SLICE_ENTRY = 20;
  private static final int SEGMENT_COMMAND = 0x19;
  private static final int SEGMENT_HEADER = 72;
  private static final int SECTION_HEADER = 80;
  private static final int INSTRUCTIONS = 0x80000400;
  private static final Set<Integer> ZERO_FILLED = Set.of(0x01, 0x0c, 0x12);
  private static final Map<Integer, String> CPUS =
      Map.of(0x0100000c, "arm64", 0x01000007, "x86_64");

  private MachO() {}

  static Size size(ByteBuffer file) {
    List<ByteBuffer> slices = new ArrayList<>();
    boolean universal = file.getInt(0) == UNIVERSAL;
    if (!universal) slices.add(file.duplicate());
    for (int index = 0; universal && index < file.getInt(4); index++) {
      int entry = 8 + index * SLICE_ENTRY;
      slices.add(file.slice(file.getInt(entry + 8), file.getInt(entry + 12)));
    }
    Map<Size.Part, Long> parts = new EnumMap<>(Size.Part.class);
    StringJoiner cpus = new StringJoiner(" and ");
    for (ByteBuffer slice : slices) {
      if (slice.getInt(0) != THIN) throw new IllegalArgumentException("a slice is not 64-bit");
      addSections(slice.order(ByteOrder.LITTLE_ENDIAN), parts);
      cpus.add(CPUS.getOrDefault(slice.getInt(4), "another CPU"));
    }
    return Size.split(
        file.limit(),
        parts,
        (universal ? "whole universal Mach-O file for " : "Mach-O file for ") + cpus);
  }

  private static void addSections(ByteBuffer slice, Map<Size.Part, Long> parts) {
    int command = HEADER;
    for (int left = slice.getInt(16); left > 0; left--) {
      int sections = slice.getInt(command) == SEGMENT_COMMAND ? slice.getInt(command + 64) : 0;
      for (int index = 0; index < sections; index++) {
        int section = command + SEGMENT_HEADER + index * SECTION_HEADER;
        int flags = slice.getInt(section + 64);
        String name = UTF_8.decode(slice.slice(section, 16)).toString();
        if (!ZERO_FILLED.contains(flags & 0xff))
          parts.merge(partOf(name, flags), slice.getLong(section + 40), Long::sum);
      }
      int length = slice.getInt(command + 4);
      if (length < 8) throw new IllegalArgumentException("a load command has no length");
      command += length;
    }
  }

  private static Size.Part partOf(String name, int flags) {
    if ((flags & INSTRUCTIONS) != 0) return Size.Part.CODE;
    if (name.startsWith("__swift5_")) return Size.Part.METADATA;
    return name.startsWith("__unwind_info") || name.startsWith("__eh_frame")
        ? Size.Part.OTHER
        : Size.Part.DATA;
  }
}
