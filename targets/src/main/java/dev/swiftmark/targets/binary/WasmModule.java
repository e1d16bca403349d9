package dev.swiftmark.targets.binary;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.EnumMap;
import java.util.Map;
import java.util.zip.Deflater;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** The sections of a Wasm module: each is an id, a length and that many bytes. */
final class WasmModule {
  static final int MAGIC = 0x0061736d;
  private static final int HEADER = 8;
  private static final Map<Integer, Size.Part> PARTS =
      Map.of(10, Size.Part.CODE, 11, Size.Part.DATA);

  private WasmModule() {}

  static Size size(ByteBuffer module) throws IOException {
    Map<Size.Part, Long> parts = new EnumMap<>(Size.Part.class);
    for (ByteBuffer rest = module.duplicate().position(HEADER); rest.hasRemaining(); ) {
      Size.Part part = PARTS.getOrDefault((int) rest.get(), Size.Part.OTHER);
      int length = readLength(rest);
      rest.position(rest.position() + length);
      parts.merge(part, (long) length, Long::sum);
    }
    return Size.split(module.limit(), parts, 0, "Wasm module, linked with -s")
        .with("gzip", gzipped(module));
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
