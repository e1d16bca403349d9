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
  private static final int SIGNATURE_COMMAND = 0x1d;
  private static final int SEGMENT_HEADER = 72;
  private static final int SECTION_HEADER = 80;
  private static final int INSTRUCTIONS = 0x80000400;
  private static final int DEBUGGING = 0x02000000;
  private static final Set<Integer> ZERO_FILLED = Set.of(0x01, 0x0c, 0x12);
  private static final Map<Integer, String> CPUS =
      Map.of(0x0100000c, "arm64", 0x01000007, "x86_64");

  private MachO() {}

  static Size size(ByteBuffer file) {
    List<ByteBuffer> slices = new ArrayList<>();
    boolean universal = file.getInt(0) == UNIVERSAL;
    Extents filled = new Extents(file.limit());
    filled.add(0, universal ? 8 + (long) file.getInt(4) * SLICE_ENTRY : file.limit());
    if (!universal) slices.add(file.duplicate());
    for (int index = 0; universal && index < file.getInt(4); index++) {
      int entry = 8 + index * SLICE_ENTRY;
      slices.add(file.slice(file.getInt(entry + 8), file.getInt(entry + 12)));
      filled.add(file.getInt(entry + 8), file.getInt(entry + 12));
    }
    Map<Size.Part, Long> parts = new EnumMap<>(Size.Part.class);
    StringJoiner cpus = new StringJoiner(" and ");
    long padding = filled.gaps();
    for (ByteBuffer slice : slices) {
      if (slice.getInt(0) != THIN) throw new IllegalArgumentException("a slice is not 64-bit");
      padding += addSections(slice.order(ByteOrder.LITTLE_ENDIAN), parts);
      cpus.add(CPUS.getOrDefault(slice.getInt(4), "another CPU"));
    }
    return Size.split(
        file.limit(),
        parts,
        padding,
        (universal ? "whole universal Mach-O file for " : "Mach-O file for ") + cpus);
  }

  /** Returns the slice's padding. */
  private static long addSections(ByteBuffer slice, Map<Size.Part, Long> parts) {
    Extents filled = new Extents(slice.limit());
    filled.add(0, (long) HEADER + slice.getInt(20));
    long reserved = 0;
    int command = HEADER;
    for (int left = slice.getInt(16); left > 0; left--) {
      if (slice.getInt(command) == SEGMENT_COMMAND) addSegment(slice, command, parts, filled);
      if (slice.getInt(command) == SIGNATURE_COMMAND)
        reserved += roomAfterSignature(slice, command);
      int length = slice.getInt(command + 4);
      if (length < 8) throw new IllegalArgumentException("a load command has no length");
      command += length;
    }
    return filled.gaps() + reserved;
  }

  private static void addSegment(
      ByteBuffer slice, int command, Map<Size.Part, Long> parts, Extents filled) {
    int sections = slice.getInt(command + 64);
    // The loader's tables and the signature are in a segment without sections.
    if (sections == 0) filled.add(slice.getLong(command + 40), slice.getLong(command + 48));
    for (int index = 0; index < sections; index++) {
      int section = command + SEGMENT_HEADER + index * SECTION_HEADER;
      int flags = slice.getInt(section + 64);
      if (ZERO_FILLED.contains(flags & 0xff)) continue;
      String name = UTF_8.decode(slice.slice(section, 16)).toString();
      long bytes = slice.getLong(section + 40);
      parts.merge(partOf(name, flags), bytes, Long::sum);
      filled.add(slice.getInt(section + 48), bytes);
    }
  }

  /** A signer may reserve more than it fills. The signature states its own length, big-endian. */
  private static long roomAfterSignature(ByteBuffer slice, int command) {
    ByteBuffer room = slice.slice(slice.getInt(command + 8), slice.getInt(command + 12));
    int used = room.order(ByteOrder.BIG_ENDIAN).getInt(4);
    return used < 0 ? 0 : Math.max(0, room.limit() - used);
  }

  private static Size.Part partOf(String name, int flags) {
    if ((flags & INSTRUCTIONS) != 0) return Size.Part.CODE;
    if ((flags & DEBUGGING) != 0) return Size.Part.OTHER;
    if (name.startsWith("__swift5_")) return Size.Part.METADATA;
    return name.startsWith("__unwind_info") || name.startsWith("__eh_frame")
        ? Size.Part.OTHER
        : Size.Part.DATA;
  }
}
