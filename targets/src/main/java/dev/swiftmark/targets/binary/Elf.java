package dev.swiftmark.targets.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What swiftmark reads from a little-endian ELF file. It is read in place, so that a damaged count
 * allocates nothing. Two numbers for a field are its offsets in the 32-bit and the 64-bit format.
 */
public final class Elf {
  static final int MAGIC = 0x7f454c46;
  private static final int WRITABLE_OR_LOADED = 0x3;
  private static final int EXECUTABLE = 0x4;
  private static final int PT_LOAD = 1;
  private static final int PT_INTERP = 3;
  private static final int SHT_PROGBITS = 1;
  private static final int SHT_SYMTAB = 2;
  private static final int SHT_DYNAMIC = 6;
  private static final int SHT_NOBITS = 8;
  private static final int DT_NEEDED = 1;
  private static final int DT_RPATH = 15;
  private static final int DT_RUNPATH = 29;
  private static final int STT_FUNC = 2;
  private static final int STT_TLS = 6;
  private static final int ARM = 40;

  private static final Map<Integer, String> CPUS =
      Map.of(ARM, "armv7", 62, "x86_64", 183, "aarch64");

  private record Segment(int type, long offset, long physicalAddress, long size) {}

  private record Section(
      int name, int type, long flags, long address, long offset, long size, int link) {}

  private record Symbol(int name, int type, int section, long address, long size) {}

  private final ByteBuffer file;
  private final boolean wide;
  private final int cpu;
  private final List<Segment> segments;
  private final List<Section> sections;

  Elf(ByteBuffer bytes) {
    if (bytes.getInt(0) != MAGIC || bytes.get(5) != 1)
      throw new IllegalArgumentException("it is no little-endian ELF file");
    file = bytes.order(ByteOrder.LITTLE_ENDIAN);
    wide = file.get(4) == 2;
    cpu = file.getChar(18);
    segments =
        entries(word(at(28, 32)), file.getChar(at(44, 56)), at(32, 56))
            .mapToObj(this::segment)
            .toList();
    sections =
        entries(word(at(32, 40)), file.getChar(at(48, 60)), at(40, 64))
            .mapToObj(this::section)
            .toList();
    if (sections.isEmpty()) throw new IllegalArgumentException("it has no sections");
  }

  public static Elf open(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      return Damage.refusing(() -> new Elf(bytes));
    }
  }

  Size size() {
    return Size.split(
        file.limit(),
        parts(),
        "ELF file for " + CPUS.getOrDefault(cpu, "another CPU") + ", linked with -s");
  }

  /** What a board's flash holds: all that is loaded, with the gaps between. */
  public Size flashImage() {
    List<Segment> loaded =
        segments.stream().filter(each -> each.type == PT_LOAD && each.size > 0).toList();
    long start = loaded.stream().mapToLong(Segment::physicalAddress).min().orElse(0);
    long end = loaded.stream().mapToLong(each -> each.physicalAddress + each.size).max().orElse(0);
    return Damage.refusing(
        () -> Size.split(end - start, parts(), "flash image").with("staticRam", staticRam()));
  }

  private long staticRam() {
    return sections.stream()
        .filter(each -> List.of(".data", ".tdata", ".bss").contains(nameOf(each)))
        .mapToLong(Section::size)
        .sum();
  }

  private Map<Size.Part, Long> parts() {
    return sections.stream()
        .filter(each -> each.type != SHT_NOBITS)
        .collect(Collectors.toMap(this::partOf, Section::size, Long::sum));
  }

  private Size.Part partOf(Section section) {
    String name = nameOf(section);
    if ((section.flags & EXECUTABLE) != 0) return Size.Part.CODE;
    if (name.startsWith("swift5_")) return Size.Part.METADATA;
    boolean data = section.type == SHT_PROGBITS && (section.flags & WRITABLE_OR_LOADED) != 0;
    boolean forLoader =
        name.startsWith(".eh_frame") || name.equals(".gcc_except_table") || name.equals(".interp");
    return data && !forLoader ? Size.Part.DATA : Size.Part.OTHER;
  }

  /** The names of the shared libraries that it loads. */
  public List<String> needed() {
    return Damage.refusing(() -> dynamicStrings(DT_NEEDED).toList());
  }

  /** Empty for a static program. */
  public Optional<Path> loader() {
    Optional<Segment> named = segments.stream().filter(each -> each.type == PT_INTERP).findFirst();
    return Damage.refusing(() -> named.map(each -> Path.of(text(each.offset))));
  }

  public List<Path> runPath() {
    return Damage.refusing(
        () ->
            Stream.of(DT_RPATH, DT_RUNPATH)
                .flatMap(this::dynamicStrings)
                .flatMap(Pattern.compile(":")::splitAsStream)
                .map(Path::of)
                .toList());
  }

  private Stream<String> dynamicStrings(int tag) {
    return first(SHT_DYNAMIC).stream()
        .flatMap(
            table ->
                entries(table, at(8, 16))
                    .filter(entry -> word(entry) == tag)
                    .mapToObj(entry -> text(table.link, word(entry + at(4, 8)))));
  }

  /** The bytes in the file of each symbol. Where symbols overlap, the first has the bytes. */
  Map<String, Long> symbols() {
    Section table = first(SHT_SYMTAB).orElse(null);
    if (table == null) return Map.of();
    List<Symbol> stored =
        entries(table, at(16, 24))
            .mapToObj(this::symbol)
            .filter(each -> each.size > 0 && each.type != STT_TLS)
            .filter(each -> each.section > 0 && each.section < sections.size())
            .filter(each -> sections.get(each.section).type != SHT_NOBITS)
            .sorted(Comparator.comparingLong(Symbol::address))
            .toList();
    Map<String, Long> sizes = new HashMap<>();
    long covered = 0;
    for (Symbol symbol : stored) {
      Section section = sections.get(symbol.section);
      long end = Math.min(section.address + section.size, symbol.address + symbol.size);
      if (end <= covered || symbol.name == 0) continue;
      sizes.merge(
          text(table.link, symbol.name), end - Math.max(covered, symbol.address), Long::sum);
      covered = end;
    }
    return sizes;
  }

  private Segment segment(int entry) {
    return new Segment(
        file.getInt(entry),
        word(entry + at(4, 8)),
        word(entry + at(12, 24)),
        word(entry + at(16, 32)));
  }

  private Section section(int entry) {
    return new Section(
        file.getInt(entry),
        file.getInt(entry + 4),
        word(entry + 8),
        word(entry + at(12, 16)),
        word(entry + at(16, 24)),
        word(entry + at(20, 32)),
        file.getInt(entry + at(24, 40)));
  }

  private Symbol symbol(int entry) {
    int type = file.get(entry + at(12, 4)) & 0xf;
    // On ARM the lowest bit marks a Thumb function.
    long address = word(entry + at(4, 8)) & (cpu == ARM && type == STT_FUNC ? ~1L : ~0L);
    return new Symbol(
        file.getInt(entry),
        type,
        file.getChar(entry + at(14, 6)),
        address,
        word(entry + at(8, 16)));
  }

  private Optional<Section> first(int type) {
    return sections.stream().filter(each -> each.type == type).findFirst();
  }

  private IntStream entries(Section table, int size) {
    return entries(table.offset, table.size / size, size);
  }

  /** Where each entry of a table begins. */
  private static IntStream entries(long offset, long count, int size) {
    return IntStream.range(0, Math.toIntExact(count))
        .map(index -> Math.toIntExact(offset + (long) index * size));
  }

  private String nameOf(Section section) {
    return text(file.getChar(at(50, 62)), section.name);
  }

  private String text(int table, long index) {
    return text(sections.get(table).offset + index);
  }

  private String text(long offset) {
    int start = Math.toIntExact(offset);
    int end = start;
    while (file.get(end) != 0) end++;
    return UTF_8.decode(file.slice(start, end - start)).toString();
  }

  private long word(int offset) {
    return wide ? file.getLong(offset) : Integer.toUnsignedLong(file.getInt(offset));
  }

  private int at(int in32Bits, int in64Bits) {
    return wide ? in64Bits : in32Bits;
  }
}
