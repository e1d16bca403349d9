package dev.swiftmark.targets.binary;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** The sections of a Wasm module: each is an id, a length and that many bytes. */
final class WasmModule {
  static final int MAGIC = 0x0061736d;
  private static final int HEADER = 8;
  private static final int PASSIVE = 1;
  private static final Map<Integer, Size.Part> PARTS =
      Map.of(10, Size.Part.CODE, 11, Size.Part.DATA);

  private WasmModule() {}

  static Size size(ByteBuffer module) throws IOException {
    Map<Size.Part, Long> parts = new EnumMap<>(Size.Part.class);
    for (ByteBuffer rest = module.duplicate().position(HEADER); rest.hasRemaining(); ) {
      Size.Part part = PARTS.getOrDefault((int) rest.get(), Size.Part.OTHER);
      parts.merge(part, (long) take(rest).limit(), Long::sum);
    }
    return Size.split(module.limit(), parts, 0, "Wasm module, linked with -s")
        .with("gzip", gzipped(module));
  }

  /** The strings among the data of an object file, in which each constant is a segment. */
  static List<String> texts(ByteBuffer object) {
    List<String> texts = new ArrayList<>();
    for (ByteBuffer rest = object.duplicate().position(HEADER); rest.hasRemaining(); ) {
      boolean isData = PARTS.get((int) rest.get()) == Size.Part.DATA;
      ByteBuffer section = take(rest);
      if (!isData) continue;
      for (int left = readLength(section); left > 0; left--) {
        // A segment that is not passive has an offset: an instruction, its number, and an end.
        if (section.get() != PASSIVE) {
          section.get();
          while (section.get() < 0) {}
          section.get();
        }
        texts.addAll(Contents.textsIn(take(section)));
      }
    }
    return texts;
  }

  private static ByteBuffer take(ByteBuffer bytes) {
    int length = readLength(bytes);
    ByteBuffer taken = bytes.slice(bytes.position(), length);
    bytes.position(bytes.position() + length);
    return taken;
  }

  /** Unsigned LEB128. */
  private static int readLength(ByteBuffer bytes) {
    long value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
      byte next = bytes.get();
      value |= (long) (next & 0x7f) << shift;
      if (next >= 0 && value <= bytes.remaining()) return (int) value;
      if (next >= 0) break;
    }
    throw new IllegalArgumentException("a section runs past the end");
  }

  private static long gzipped(ByteBuffer module) throws IOException {
    GzipParameters best = new GzipParameters();
    best.setCompressionLevel(Deflater.BEST_COMPRESSION);
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GzipCompressorOutputStream(compressed, best)) {
      Channels.newChannel(gzip).write(module.duplicate());
    }
    return compressed.size();
  }
}
