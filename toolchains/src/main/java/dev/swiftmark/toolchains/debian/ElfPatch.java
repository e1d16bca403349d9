package dev.swiftmark.toolchains.debian;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Makes a program start with a private C library, by changing a few bytes of it in place. */
final class ElfPatch {
  private static final int MAGIC = 0x464c457f;
  private static final int PT_DYNAMIC = 2;
  private static final int PT_INTERP = 3;
  private static final long DT_RPATH = 15;
  private static final long DT_RUNPATH = 29;
  private static final int SEGMENT_OFFSET = 8;
  private static final int SEGMENT_SIZE = 32;

  private ElfPatch() {}

  /** Leaves alone what is not a dynamically linked 64-bit program. */
  static void useLoader(Path program, Path loader) throws IOException {
    // Mapped through its own channel: a mapping would keep the file open for writing, and so unable
    // to run.
    try (FileChannel reading = FileChannel.open(program);
        FileChannel file = FileChannel.open(program, StandardOpenOption.WRITE)) {
      ByteBuffer elf =
          reading
              .map(FileChannel.MapMode.READ_ONLY, 0, reading.size())
              .order(ByteOrder.LITTLE_ENDIAN);
      if (elf.limit() < 64 || elf.getInt(0) != MAGIC || elf.get(4) != 2) return;
      for (int index = 0; index < elf.getShort(56); index++) {
        int segment = (int) elf.getLong(32) + index * elf.getShort(54);
        if (elf.getInt(segment) == PT_INTERP) appendLoader(file, segment, loader);
        if (elf.getInt(segment) == PT_DYNAMIC) shareRunPath(file, elf, segment);
      }
    } catch (IndexOutOfBoundsException damaged) {
      throw new IOException(program + " is cut short or damaged", damaged);
    }
  }

  // The kernel reads the loader's name at a file offset, so the name needs no place in memory.
  private static void appendLoader(FileChannel file, int segment, Path loader) throws IOException {
    byte[] name = (loader + "\0").getBytes(UTF_8);
    long end = file.size();
    file.write(ByteBuffer.wrap(name), end);
    put(file, segment + SEGMENT_OFFSET, end);
    put(file, segment + SEGMENT_SIZE, name.length);
  }

  // Unlike DT_RUNPATH, DT_RPATH also serves the libraries that the program's libraries need.
  private static void shareRunPath(FileChannel file, ByteBuffer elf, int segment)
      throws IOException {
    int start = (int) elf.getLong(segment + SEGMENT_OFFSET);
    for (int tag = start; tag < start + elf.getLong(segment + SEGMENT_SIZE); tag += 16) {
      if (elf.getLong(tag) == DT_RUNPATH) put(file, tag, DT_RPATH);
    }
  }

  private static void put(FileChannel file, long position, long value) throws IOException {
    file.write(
        ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(0, value), position);
  }
}
