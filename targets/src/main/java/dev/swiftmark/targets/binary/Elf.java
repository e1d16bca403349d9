package dev.swiftmark.targets.binary;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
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

  private static final Pattern WITH_TEXT = Pattern.compile("\\.s?rodata.*|swift5_reflstr");
  private static final Pattern UNWINDING =
      Pattern.compile("\\.(eh_frame.*|gcc_except_table|ARM\\.ex.*)");
  private static final Pattern LOADING =
      Pattern.compile("\\.(dyn.*|rel[ar]?\\..*|i?plt.*|got.*|(gnu\\.)?hash|gnu\\.version.*)");

  private final Path path;
  private final ElfFile file;
  private final MappedByteBuffer bytes;
  private final long length;

  private Elf(Path path, MappedByteBuffer bytes) throws IOException {
    this.path = path;
    this.bytes = bytes;
    file = ElfFile.from(bytes);
    length = bytes.capacity();
  }

  public static Elf open(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      return new Elf(path, channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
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
    Map<String, Function> functions = new HashMap<>();
    allFunctions().forEach(each -> functions.put(each.name(), each.code()));
    return functions;
  }

  /** Private ones can share a name. */
  List<FunctionMap.Found> allFunctions() {
    ElfSymbolTableSection table = file.getSymbolTableSection();
    if (table == null) table = file.getDynamicSymbolTableSection();
    List<FunctionMap.Found> functions = new ArrayList<>();
    for (ElfSymbol each : table == null ? new ElfSymbol[0] : table.symbols)
      if (each.getType() == ElfSymbol.STT_FUNC && each.st_size > 0 && each.getName() != null)
        functions.add(
            new FunctionMap.Found(each.getName(), new Function(address(each), each.st_size)));
    return functions;
  }

  /** The sections that hold the loader's jumps. */
  List<Function> stubs() {
    return sections()
        .filter(each -> String.valueOf(each.getName()).matches("\\.i?plt.*"))
        .map(each -> new Function(unsigned(each.sh_addr), each.sh_size))
        .toList();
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

  /** Where symbols overlap, the first has the bytes. */
  Contents contents() {
    ElfSymbolTableSection table = file.getSymbolTableSection();
    Map<Integer, List<ElfSymbol>> bySection =
        Stream.of(table == null ? new ElfSymbol[0] : table.symbols)
            .filter(each -> each.st_size > 0 && each.getType() != ElfSymbol.STT_TLS)
            .sorted(Comparator.comparingLong(this::address))
            .collect(Collectors.groupingBy(each -> (int) each.st_shndx));
    List<Contents.Symbol> symbols = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    Map<String, Long> tables = new HashMap<>();
    for (int index = 1; index < file.e_shnum; index++) {
      ElfSectionHeader section = file.getSection(index).header;
      if (section.sh_type == ElfSectionHeader.SHT_NOBITS || (section.sh_flags & LOADED) == 0)
        continue;
      String name = Objects.requireNonNullElse(section.getName(), "");
      boolean unwinds = UNWINDING.matcher(name).matches();
      if (unwinds || LOADING.matcher(name).matches()) {
        tables.merge(unwinds ? "unwind tables" : "linking tables", section.sh_size, Long::sum);
        continue;
      }
      boolean holdsText = WITH_TEXT.matcher(name).matches();
      long covered = 0;
      for (ElfSymbol symbol : bySection.getOrDefault(index, List.of())) {
        long offset = address(symbol) - unsigned(section.sh_addr);
        long start = Math.max(covered, offset);
        long end = Math.min(section.sh_size, offset + symbol.st_size);
        // The link drops the labels that an object has for its literals.
        if (end <= start || symbol.getName() == null || symbol.getName().startsWith(".L")) continue;
        if (holdsText) texts.addAll(textsIn(section, covered, start));
        symbols.add(new Contents.Symbol(symbol.getName(), end - start, ""));
        covered = end;
      }
      if (holdsText) texts.addAll(textsIn(section, covered, section.sh_size));
    }
    return new Contents(symbols, texts, tables);
  }

  private List<String> textsIn(ElfSectionHeader section, long start, long end) {
    return Contents.textsIn(
        bytes.slice(Math.toIntExact(section.sh_offset + start), Math.toIntExact(end - start)));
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
