package dev.swiftmark.targets.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.fornwall.jelf.ElfDynamicSection;
import net.fornwall.jelf.ElfFile;
import net.fornwall.jelf.ElfSectionHeader;
import net.fornwall.jelf.ElfSegment;
import net.fornwall.jelf.ElfStringTable;
import net.fornwall.jelf.ElfSymbol;
import net.fornwall.jelf.ElfSymbolTableSection;

/** What swiftmark reads from an ELF file. */
public final class Elf {
  static final int MAGIC = 0x7f454c46;
  private static final int WRITABLE_OR_LOADED = 0x3;
  private static final int LOADED = 0x2;
  private static final int EXECUTABLE = 0x4;

  private static final Map<Integer, String> CPUS =
      Map.of(40, "armv7", 62, "x86_64", 183, "aarch64");

  private final Path path;
  private final ElfFile file;
  private final long length;

  private Elf(Path path, ElfFile file, long length) {
    this.path = path;
    this.file = file;
    this.length = length;
  }

  public static Elf open(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      return new Elf(
          path,
          ElfFile.from(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size())),
          channel.size());
    }
  }

  Size size() throws IOException {
    return Size.split(
        length - paddedPaths(),
        parts(),
        padding(),
        "ELF file for "
            + CPUS.getOrDefault((int) file.e_machine, "another CPU")
            + ", linked with -s");
  }

  private long padding() {
    Extents filled = new Extents(length);
    filled.add(0, file.e_ehsize);
    filled.add(file.e_phoff, (long) file.e_phnum * file.e_phentsize);
    filled.add(file.e_shoff, (long) file.e_shnum * file.e_shentsize);
    storedSections().forEach(each -> filled.add(each.sh_offset, each.sh_size));
    // A file can be stripped even of its table of sections.
    if (file.e_shnum == 0) segments().forEach(each -> filled.add(each.p_offset, each.p_filesz));
    return filled.gaps();
  }

  /** What a board's flash holds: all that is loaded, with the gaps between. */
  public Size flashImage() throws IOException {
    List<ElfSegment> loaded =
        segments().filter(each -> each.p_type == ElfSegment.PT_LOAD && each.p_filesz > 0).toList();
    long start = loaded.stream().mapToLong(each -> unsigned(each.p_paddr)).min().orElse(0);
    long end =
        loaded.stream().mapToLong(each -> unsigned(each.p_paddr) + each.p_filesz).max().orElse(0);
    long staticRam =
        sections()
            .filter(each -> List.of(".data", ".tdata", ".bss").contains(each.getName()))
            .mapToLong(each -> each.sh_size)
            .sum();
    return Size.split(end - start, parts(), end - start - bytesInFlash(), "flash image")
        .with("staticRam", staticRam);
  }

  /**
   * An image is so small that the alignment within its sections matters, and only the link's map
   * shows that.
   */
  private long bytesInFlash() throws IOException {
    List<ElfSectionHeader> loaded =
        storedSections().filter(each -> (each.sh_flags & LOADED) != 0).toList();
    List<LinkMap.Piece> pieces = LinkMap.of(path);
    if (pieces.isEmpty()) return loaded.stream().mapToLong(each -> each.sh_size).sum();
    Set<String> names = loaded.stream().map(ElfSectionHeader::getName).collect(Collectors.toSet());
    return pieces.stream()
        .filter(piece -> names.contains(piece.section()))
        .mapToLong(LinkMap.Piece::bytes)
        .sum();
  }

  private Stream<ElfSegment> segments() {
    return IntStream.range(0, file.e_phnum).mapToObj(file::getProgramHeader);
  }

  private Stream<ElfSectionHeader> storedSections() {
    return sections().filter(each -> each.sh_type != ElfSectionHeader.SHT_NOBITS);
  }

  private Stream<ElfSectionHeader> sections() {
    return IntStream.range(1, file.e_shnum).mapToObj(index -> file.getSection(index).header);
  }

  private Map<Size.Part, Long> parts() {
    return storedSections().collect(Collectors.toMap(Elf::partOf, each -> each.sh_size, Long::sum));
  }

  private static Size.Part partOf(ElfSectionHeader section) {
    String name = Objects.requireNonNullElse(section.getName(), "");
    if ((section.sh_flags & EXECUTABLE) != 0) return Size.Part.CODE;
    if (name.startsWith("swift5_")) return Size.Part.METADATA;
    boolean data =
        section.sh_type == ElfSectionHeader.SHT_PROGBITS
            && (section.sh_flags & WRITABLE_OR_LOADED) != 0;
    boolean forLoader =
        name.startsWith(".eh_frame") || name.equals(".gcc_except_table") || name.equals(".interp");
    return data && !forLoader ? Size.Part.DATA : Size.Part.OTHER;
  }

  /** Where a function's code is. */
  public record Function(long address, long size) {
    boolean holds(long other) {
      return other >= address && other < address + size;
    }
  }

  /** By mangled name. A stripped library has those that it exports. */
  public Map<String, Function> functions() {
    ElfSymbolTableSection table = file.getSymbolTableSection();
    if (table == null) table = file.getDynamicSymbolTableSection();
    Map<String, Function> functions = new HashMap<>();
    for (ElfSymbol each : table == null ? new ElfSymbol[0] : table.symbols)
      if (each.getType() == ElfSymbol.STT_FUNC && each.st_size > 0 && each.getName() != null)
        functions.put(each.getName(), new Function(address(each), each.st_size));
    return functions;
  }

  /** By name. */
  Map<String, ByteBuffer> debugSections() throws IOException {
    Map<String, ByteBuffer> sections = new HashMap<>();
    try (FileChannel channel = FileChannel.open(path)) {
      for (ElfSectionHeader each : storedSections().toList())
        if (String.valueOf(each.getName()).startsWith(".debug_"))
          sections.put(
              each.getName(),
              channel.map(FileChannel.MapMode.READ_ONLY, each.sh_offset, each.sh_size));
    }
    return sections;
  }

  /** The names of the shared libraries that it loads. */
  public List<String> needed() {
    return dynamicStrings(ElfDynamicSection.DT_NEEDED);
  }

  /** Empty for a static program. */
  public Optional<Path> loader() throws IOException {
    return Optional.ofNullable(file.getInterpreter()).map(Path::of);
  }

  public List<Path> runPath() {
    return runPathEntries().stream().map(Path::of).toList();
  }

  int paddedPaths() throws IOException {
    return PaddedPaths.bytesIn(runPathEntries(), file.getInterpreter());
  }

  private List<String> runPathEntries() {
    return Stream.of(ElfDynamicSection.DT_RPATH, ElfDynamicSection.DT_RUNPATH)
        .flatMap(tag -> dynamicStrings(tag).stream())
        .flatMap(Pattern.compile(":")::splitAsStream)
        .toList();
  }

  private List<String> dynamicStrings(int tag) {
    // From the end, because the library parses each symbol table that it passes.
    for (int index = file.e_shnum - 1; index > 0; index--) {
      if (!(file.getSection(index) instanceof ElfDynamicSection dynamic)) continue;
      ElfStringTable strings = (ElfStringTable) file.getSection(dynamic.header.sh_link);
      return dynamic.entries.stream()
          .filter(entry -> entry.d_tag == tag)
          .map(entry -> strings.get((int) entry.d_val_or_ptr))
          .toList();
    }
    return List.of();
  }

  /** The bytes in the file of each symbol. Where symbols overlap, the first has the bytes. */
  Map<String, Long> symbols() {
    ElfSymbolTableSection table = file.getSymbolTableSection();
    List<ElfSymbol> stored =
        Stream.of(table == null ? new ElfSymbol[0] : table.symbols)
            .filter(
                each ->
                    each.st_size > 0
                        && each.st_shndx > 0
                        && each.st_shndx < file.e_shnum
                        && each.getType() != ElfSymbol.STT_TLS)
            .filter(
                each ->
                    file.getSection(each.st_shndx).header.sh_type != ElfSectionHeader.SHT_NOBITS)
            .sorted(Comparator.comparingLong(this::address))
            .toList();
    Map<String, Long> sizes = new HashMap<>();
    long covered = 0;
    for (ElfSymbol symbol : stored) {
      ElfSectionHeader section = file.getSection(symbol.st_shndx).header;
      long sectionEnd = unsigned(section.sh_addr) + section.sh_size;
      long end = Math.min(sectionEnd, address(symbol) + symbol.st_size);
      if (end <= covered || symbol.getName() == null) continue;
      sizes.merge(symbol.getName(), end - Math.max(covered, address(symbol)), Long::sum);
      covered = end;
    }
    return sizes;
  }

  /** On ARM the lowest bit marks a Thumb function. */
  private long address(ElfSymbol symbol) {
    boolean thumb = file.e_machine == ElfFile.ARCH_ARM && symbol.getType() == ElfSymbol.STT_FUNC;
    return unsigned(symbol.st_value) & (thumb ? ~1L : ~0L);
  }

  /** The library extends the sign of a 32-bit address. */
  private long unsigned(long address) {
    return file.is32Bits() ? address & 0xffffffffL : address;
  }
}
