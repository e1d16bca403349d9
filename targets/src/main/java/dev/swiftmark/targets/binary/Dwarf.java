package dev.swiftmark.targets.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads the line tables of Swift code in DWARF 4, which swiftc writes for 64-bit Linux. Not every
 * toolchain has a tool that could.
 */
final class Dwarf {
  private static final int VERSION = 4;
  private static final int SWIFT = 0x1e;

  private static final int TAG_INLINED = 0x1d;
  private static final int TAG_FUNCTION = 0x2e;

  private static final int AT_NAME = 0x03;
  private static final int AT_LINE_TABLE = 0x10;
  private static final int AT_LOW = 0x11;
  private static final int AT_LENGTH = 0x12;
  private static final int AT_LANGUAGE = 0x13;
  private static final int AT_ORIGIN = 0x31;
  private static final int AT_RANGES = 0x55;
  private static final int AT_CALL_FILE = 0x58;
  private static final int AT_CALL_LINE = 0x59;

  /** The code from one address to before another, and a line. Line 0 is the compiler's own code. */
  record Span(long start, long end, String file, int line) {}

  /** The line that each stretch of code was made from. Some are empty. */
  final List<Span> rows = new ArrayList<>();

  /** Each inlined call, outer ones first: the stretches of its code, with the line that made it. */
  final List<List<Span>> inlined = new ArrayList<>();

  /** Those of them that call {@code benchmark}, and so hold the code of a block. */
  final List<List<Span>> blocks = new ArrayList<>();

  private record Abbreviation(long tag, List<long[]> attributesAndForms) {}

  private record Entry(long tag, Map<Integer, Long> values) {
    long get(int attribute) {
      return values.getOrDefault(attribute, 0L);
    }
  }

  private final Map<String, ByteBuffer> sections;

  /** It takes the bytes of each section, by name. */
  Dwarf(Map<String, ByteBuffer> sections) {
    this.sections = sections;
    for (ByteBuffer info = at(".debug_info", 0); info.hasRemaining(); ) {
      ByteBuffer unit = nextUnit(info);
      if (unit.getShort() == VERSION) readUnit(unit);
    }
  }

  private ByteBuffer at(String section, long offset) {
    return sections
        .getOrDefault(section, ByteBuffer.allocate(0))
        .duplicate()
        .order(ByteOrder.LITTLE_ENDIAN)
        .position(Math.toIntExact(offset));
  }

  private static ByteBuffer nextUnit(ByteBuffer bytes) {
    int length = bytes.getInt();
    ByteBuffer unit = bytes.slice(bytes.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    skip(bytes, length);
    return unit;
  }

  private void readUnit(ByteBuffer unit) {
    Map<Long, Abbreviation> abbreviations = abbreviations(at(".debug_abbrev", unit.getInt()));
    if (unit.get() != Long.BYTES) return;
    Entry head = entry(unit, abbreviations);
    if (head.get(AT_LANGUAGE) != SWIFT || !head.values().containsKey(AT_LINE_TABLE)) return;
    List<String> files = readLines(nextUnit(at(".debug_line", head.get(AT_LINE_TABLE))));
    boolean isLinked = false;
    Set<Long> benchmarks = new HashSet<>();
    while (unit.hasRemaining()) {
      // An entry is known by its distance from the unit's length, which comes before this slice.
      long id = (long) unit.position() + Integer.BYTES;
      Entry entry = entry(unit, abbreviations);
      if (entry.tag() == TAG_FUNCTION && isNamed(entry, "benchmark")) benchmarks.add(id);
      // A function that the linker dropped keeps its entries, at address 0.
      if (entry.tag() == TAG_FUNCTION) isLinked = entry.get(AT_LOW) != 0;
      if (entry.tag() != TAG_INLINED || !isLinked) continue;
      String file = files.get((int) entry.get(AT_CALL_FILE));
      inlined.add(
          ranges(entry, head.get(AT_LOW)).stream()
              .map(range -> new Span(range[0], range[1], file, (int) entry.get(AT_CALL_LINE)))
              .toList());
      if (benchmarks.contains(entry.get(AT_ORIGIN))) blocks.add(inlined.get(inlined.size() - 1));
    }
  }

  private boolean isNamed(Entry entry, String name) {
    return entry.values().containsKey(AT_NAME)
        && text(at(".debug_str", entry.get(AT_NAME))).equals(name);
  }

  private List<long[]> ranges(Entry entry, long unitsBase) {
    long low = entry.get(AT_LOW);
    if (!entry.values().containsKey(AT_RANGES))
      return List.of(new long[] {low, low + entry.get(AT_LENGTH)});
    List<long[]> ranges = new ArrayList<>();
    ByteBuffer list = at(".debug_ranges", entry.get(AT_RANGES));
    long base = unitsBase;
    while (true) {
      long start = list.getLong();
      long end = list.getLong();
      if (start == 0 && end == 0) return ranges;
      if (start == -1) base = end;
      else ranges.add(new long[] {base + start, base + end});
    }
  }

  private static Map<Long, Abbreviation> abbreviations(ByteBuffer table) {
    // Code 0 ends a list of children.
    Map<Long, Abbreviation> all = new HashMap<>(Map.of(0L, new Abbreviation(0, List.of())));
    for (long code; (code = unsigned(table)) != 0; ) {
      Abbreviation abbreviation = new Abbreviation(unsigned(table), new ArrayList<>());
      skip(table, 1);
      while (true) {
        long[] pair = {unsigned(table), unsigned(table)};
        if (pair[0] == 0) break;
        abbreviation.attributesAndForms().add(pair);
      }
      all.put(code, abbreviation);
    }
    return all;
  }

  private static Entry entry(ByteBuffer unit, Map<Long, Abbreviation> abbreviations) {
    Abbreviation abbreviation = abbreviations.get(unsigned(unit));
    if (abbreviation == null) throw new IllegalArgumentException("an unknown abbreviation");
    Map<Integer, Long> values = new HashMap<>();
    for (long[] pair : abbreviation.attributesAndForms())
      values.put((int) pair[0], value(unit, (int) pair[1]));
    return new Entry(abbreviation.tag(), values);
  }

  /** The cases are the standard's numbers for the forms. Texts and blocks are passed over. */
  private static long value(ByteBuffer bytes, int form) {
    return switch (form) {
      case 0x01, 0x07, 0x14, 0x20 -> bytes.getLong();
      case 0x06, 0x0e, 0x10, 0x13, 0x17, 0x1f20, 0x1f21 -> Integer.toUnsignedLong(bytes.getInt());
      case 0x05, 0x12 -> Short.toUnsignedLong(bytes.getShort());
      case 0x0b, 0x0c, 0x11 -> Byte.toUnsignedLong(bytes.get());
      case 0x0f, 0x15, 0x1f01, 0x1f02 -> unsigned(bytes);
      case 0x0d -> signed(bytes);
      case 0x19 -> 1;
      case 0x08 -> text(bytes).length();
      case 0x0a -> skip(bytes, value(bytes, 0x0b));
      case 0x03 -> skip(bytes, value(bytes, 0x05));
      case 0x04 -> skip(bytes, value(bytes, 0x06));
      case 0x09, 0x18 -> skip(bytes, unsigned(bytes));
      default -> throw new IllegalArgumentException("an unknown form");
    };
  }

  /** Runs a line table's program, and returns its files, which are numbered from 1. */
  private List<String> readLines(ByteBuffer table) {
    if (table.getShort() != VERSION) throw new IllegalArgumentException("another line table");
    skip(table, Integer.BYTES);
    int instructionLength = table.get();
    skip(table, 2);
    int lineBase = table.get();
    int lineRange = Byte.toUnsignedInt(table.get());
    byte[] operands = new byte[Byte.toUnsignedInt(table.get()) - 1];
    table.get(operands);
    List<String> files = files(table);
    int firstSpecial = operands.length + 1;
    Sequence sequence = new Sequence(files);
    while (table.hasRemaining()) {
      int opcode = Byte.toUnsignedInt(table.get());
      if (opcode >= firstSpecial) {
        sequence.address += (long) (opcode - firstSpecial) / lineRange * instructionLength;
        sequence.line += lineBase + (opcode - firstSpecial) % lineRange;
        sequence.addRow();
        continue;
      }
      switch (opcode) {
        case 0 -> sequence = extended(table, sequence);
        case 1 -> sequence.addRow();
        case 2 -> sequence.address += unsigned(table) * instructionLength;
        case 3 -> sequence.line += (int) signed(table);
        case 4 -> sequence.file = (int) unsigned(table);
        case 8 -> sequence.address += (long) (255 - firstSpecial) / lineRange * instructionLength;
        case 9 -> sequence.address += Short.toUnsignedInt(table.getShort());
        default -> {
          for (int left = operands[opcode - 1]; left > 0; left--) unsigned(table);
        }
      }
    }
    return files;
  }

  /** Returns the sequence that goes on. */
  private Sequence extended(ByteBuffer table, Sequence sequence) {
    long length = unsigned(table);
    int opcode = table.get();
    if (opcode == 2) sequence.address = table.getLong();
    else skip(table, length - 1);
    if (opcode != 1) return sequence;
    sequence.addRow();
    List<Span> starts = sequence.starts;
    for (int i = 1; starts.get(0).start() != 0 && i < starts.size(); i++) {
      Span row = starts.get(i - 1);
      rows.add(new Span(row.start(), starts.get(i).start(), row.file(), row.line()));
    }
    return new Sequence(sequence.files);
  }

  private static List<String> files(ByteBuffer table) {
    List<String> folders = new ArrayList<>(List.of(""));
    for (String folder = text(table); !folder.isEmpty(); folder = text(table))
      folders.add(folder + "/");
    List<String> files = new ArrayList<>(List.of(""));
    for (String name = text(table); !name.isEmpty(); name = text(table)) {
      files.add((folders.get((int) unsigned(table)) + name).replaceFirst("^\\./", ""));
      // Its time and its length follow.
      unsigned(table);
      unsigned(table);
    }
    return files;
  }

  /** The state of a line table's program, within one unbroken stretch of code. */
  private static final class Sequence {
    final List<String> files;
    final List<Span> starts = new ArrayList<>();
    long address;
    int file = 1;
    int line = 1;

    Sequence(List<String> files) {
      this.files = files;
    }

    void addRow() {
      starts.add(new Span(address, address, files.get(file), line));
    }
  }

  private static long skip(ByteBuffer bytes, long length) {
    bytes.position(Math.toIntExact(bytes.position() + length));
    return length;
  }

  private static String text(ByteBuffer bytes) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (byte next; (next = bytes.get()) != 0; ) text.write(next);
    return text.toString(UTF_8);
  }

  private static long unsigned(ByteBuffer bytes) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) return value;
    }
  }

  private static long signed(ByteBuffer bytes) {
    int start = bytes.position();
    long value = unsigned(bytes);
    int unused = Math.max(0, Long.SIZE - 7 * (bytes.position() - start));
    return value << unused >> unused;
  }
}
