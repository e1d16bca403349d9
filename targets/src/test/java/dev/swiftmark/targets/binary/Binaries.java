package dev.swiftmark.targets.binary;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;

/** The smallest files that have code, data, zeroes, and a gap before the data and after it. */
final class Binaries {
  static final int FLASH_ORIGIN = 0x4000;

  private Binaries() {}

  static byte[] elf(int code, int gap, int data, int lastGap) {
    byte[] names = "\0.text\0.data\0.bss\0.shstrtab\0".getBytes(US_ASCII);
    int text = 64 + 56 + names.length;
    int loaded = code + gap + data;
    int table = text + loaded + lastGap;
    ByteBuffer file = ByteBuffer.allocate(table + 5 * 64).putInt(Elf.MAGIC).order(LITTLE_ENDIAN);
    file.put(new byte[] {2, 1, 1}).position(16).putShort((short) 2).putShort((short) 62).putInt(1);
    file.putLong(0).putLong(64).putLong(table).putInt(0);
    for (int field : new int[] {64, 56, 1, 64, 5, 4}) file.putShort((short) field);
    file.putInt(1).putInt(7);
    for (long field : new long[] {text, FLASH_ORIGIN, FLASH_ORIGIN, loaded, loaded, 1})
      file.putLong(field);
    file.put(names);
    // Each has a name, a type, flags, an offset and a size.
    int[][] sections = {
      {1, 1, 6, text, code},
      {7, 1, 3, text + code + gap, data},
      {13, 8, 3, text + loaded, 1 << 20},
      {18, 3, 0, 64 + 56, names.length}
    };
    for (int[] section : sections) {
      file.position(table += 64).putInt(section[0]).putInt(section[1]).putLong(section[2]);
      file.putLong(0).putLong(section[3]).putLong(section[4]);
    }
    return file.array();
  }

  /** Its last gap is room that the signature leaves unused. */
  static byte[] machO(int code, int gap, int data, int lastGap) {
    int commands = 72 + 3 * 80 + 72 + 16;
    int text = 32 + commands;
    int signature = text + code + gap + data;
    int room = 12 + lastGap;
    ByteBuffer file = ByteBuffer.allocate(signature + room).putInt(MachO.THIN).order(LITTLE_ENDIAN);
    file.putInt(0x0100000c).putInt(16, 3).putInt(20, commands);
    file.putInt(32, 0x19).putInt(36, 72 + 3 * 80).putLong(80, signature).putInt(96, 3);
    // Each has a size, an offset and flags.
    int[][] sections = {{code, text, 0x80000400}, {data, text + code + gap, 0}, {1 << 20, 0, 1}};
    int next = 32 + 72;
    for (int[] section : sections) {
      file.putLong(next + 40, section[0])
          .putInt(next + 48, section[1])
          .putInt(next + 64, section[2]);
      next += 80;
    }
    file.putInt(next, 0x19)
        .putInt(next + 4, 72)
        .putLong(next + 40, signature)
        .putLong(next + 48, room);
    file.position(next + 72).putInt(0x1d).putInt(16).putInt(signature).putInt(room);
    return file.order(BIG_ENDIAN).putInt(signature + 4, 12).array();
  }
}
