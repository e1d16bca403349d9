package dev.swiftmark.targets.binary;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The size of a program.
 *
 * @param details the bytes of each {@link Part}, which add up to the whole, and other figures
 * @param method what was measured
 */
public record Size(long bytes, Map<String, Long> details, String method) {
  /** The detail with the bytes that hold nothing. It is no part, but lies within the parts. */
  public static final String PADDING = "padding";

  /** The detail with the figure of {@link OwnBytes}. */
  public static final String OWN = "own";

  public enum Part {
    CODE,
    DATA,
    /** Swift's reflection, type and conformance records. */
    METADATA,
    /** Headers, tables for the loader and the unwinder, and padding. */
    OTHER;

    private String detail() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Reads an ELF, Wasm or Mach-O file. */
  public static Size of(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      return Damage.refusing(() -> of(file, bytes));
    }
  }

  private static Size of(Path file, ByteBuffer bytes) throws IOException {
    return switch (bytes.getInt(0)) {
      case Elf.MAGIC -> Elf.open(file).size();
      case WasmModule.MAGIC -> WasmModule.size(bytes);
      case MachO.THIN, MachO.UNIVERSAL -> MachO.size(bytes);
      default ->
          throw new NotMeasured(Status.FAILED, "The program is no ELF, Wasm or Mach-O file.");
    };
  }

  /** Gives to {@link Part#OTHER} what the known parts leave of the whole. */
  static Size split(long whole, Map<Part, Long> known, long padding, String method) {
    Map<String, Long> parts = new LinkedHashMap<>();
    long left = whole;
    for (Part part : Part.values()) {
      long bytes = part == Part.OTHER ? left : known.getOrDefault(part, 0L);
      if (bytes < 0 || bytes > left)
        throw new IllegalArgumentException("the parts exceed the whole");
      // Embedded Swift has none, and a Wasm module does not set it apart.
      if (part != Part.METADATA || known.containsKey(part)) parts.put(part.detail(), bytes);
      left -= bytes;
    }
    return new Size(whole, parts, method).with(PADDING, padding);
  }

  public long padding() {
    return details.getOrDefault(PADDING, 0L);
  }

  /** Metadata counts as data. */
  long codeAndData() {
    return Stream.of(Part.CODE, Part.DATA, Part.METADATA)
        .mapToLong(part -> details.getOrDefault(part.detail(), 0L))
        .sum();
  }

  public Size with(String detail, long value) {
    Map<String, Long> more = new LinkedHashMap<>(details);
    more.put(detail, value);
    return new Size(bytes, more, method);
  }
}
