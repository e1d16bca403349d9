package dev.swiftmark.targets.board;

import dev.swiftmark.toolchains.base.UserError;
import java.util.List;

/**
 * A board is data.
 *
 * @param machine QEMU's name for it
 * @param stack the bytes at the start of RAM that the stack gets
 */
public record Board(
    String id,
    Architecture architecture,
    String cpu,
    String machine,
    Region flash,
    Region ram,
    long stack) {
  private static final long MIB = 1 << 20;
  private static final long LEAST_STACK = 4096;
  private static final long USUAL_STACK = 256 << 10;

  // On AArch64 the image is in the second flash bank, as QEMU puts a device tree in the first.
  public static final List<Board> BUILT_IN =
      List.of(
          builtIn(
              "embedded-cortex-m4",
              Architecture.ARMV7EM,
              "cortex-m4",
              "mps2-an386",
              0,
              0x2100_0000L),
          builtIn(
              "embedded-riscv32",
              Architecture.RISCV32,
              "generic-rv32",
              "virt",
              0x8000_0000L,
              0x8080_0000L),
          builtIn(
              "embedded-aarch64",
              Architecture.AARCH64,
              "cortex-a53",
              "virt",
              0x0400_0000L,
              0x4000_0000L));

  public record Region(long origin, long size) {
    long end() {
      return origin + size;
    }
  }

  public Board {
    for (String name : List.of(id, cpu, machine)) {
      require(
          name.matches("\\w[\\w.+-]{0,63}"),
          "'" + name + "' is no name: use up to 64 letters, digits, dots and dashes.");
    }
    for (Region region : List.of(flash, ram)) {
      require(
          region.origin() >= 0 && region.size() > 0 && region.end() > 0 && region.end() <= 1L << 32,
          "Flash and RAM must lie in the first 4 GiB.");
      require(region.origin() % 2048 == 0, "Flash and RAM must begin at a multiple of 2 KiB.");
    }
    require(
        flash.end() <= ram.origin() || ram.end() <= flash.origin(),
        "Flash and RAM must not overlap.");
    require(
        stack >= LEAST_STACK && stack < ram.size() && stack % 16 == 0,
        "The stack must be a multiple of 16 bytes, at least 4 KiB and less than RAM.");
  }

  /** A quarter of RAM, up to 256 KiB. */
  public static long usualStack(Region ram) {
    return Math.max(LEAST_STACK, Math.min(USUAL_STACK, ram.size() / 64 * 16));
  }

  private static Board builtIn(
      String id, Architecture architecture, String cpu, String machine, long flash, long ram) {
    return new Board(
        id,
        architecture,
        cpu,
        machine,
        new Region(flash, 4 * MIB),
        new Region(ram, 8 * MIB),
        USUAL_STACK);
  }

  private static void require(boolean condition, String message) {
    if (!condition) throw new UserError(message);
  }
}
