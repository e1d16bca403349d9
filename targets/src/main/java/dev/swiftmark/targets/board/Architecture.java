package dev.swiftmark.targets.board;

import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.debian.Kit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What the boards of one instruction set share: a C library, start-up code and a way to run QEMU.
 */
public enum Architecture {
  ARMV7EM("armv7em-none-none-eabi", "arm-none-eabi", "thumb/v7e-m/nofp/"),
  ARMV7M("armv7-none-none-eabi", "arm-none-eabi", "thumb/v7-m/nofp/"),
  RISCV32("riscv32-none-none-eabi", "riscv64-unknown-elf", "rv32imac/ilp32/"),
  AARCH64("aarch64-none-none-elf", "aarch64-linux-gnu", "");

  private final String triple;
  private final String debianName;
  private final String variant;

  Architecture(String triple, String debianName, String variant) {
    this.triple = triple;
    this.debianName = debianName;
    this.variant = variant;
  }

  public static Architecture ofTriple(String triple) {
    return UserError.pick("triple", triple, List.of(values()), Architecture::triple);
  }

  String triple() {
    return triple;
  }

  String headers() {
    return "usr/lib/picolibc/" + debianName + "/include";
  }

  /**
   * picolibc as built for speed, since the other copies bytewise, and of GCC only its arithmetic
   * helpers.
   */
  Kit libraries() {
    String libc = "usr/lib/picolibc/" + debianName + "/lib/release/" + variant + "libc.a";
    String libgcc =
        "usr/lib/"
            + (this == AARCH64 ? "gcc-cross/" : "gcc/")
            + debianName
            + "/*/"
            + variant
            + "libgcc.a";
    List<String> packages =
        List.of(
            "picolibc-" + debianName,
            this == AARCH64 ? "libgcc-14-dev-arm64-cross" : "gcc-" + debianName);
    Pattern wanted =
        Pattern.compile(headers() + "/.*|" + libc + "|" + libgcc.replace("*", "[^/]+"));
    return new Kit(
        "picolibc-" + name().toLowerCase(Locale.ROOT),
        packages,
        false,
        wanted,
        List.of(libc, libgcc));
  }

  List<String> cpuFlags(String cpu) {
    return switch (this) {
      case ARMV7EM, ARMV7M -> List.of("-mcpu=" + cpu, "-mfloat-abi=soft");
      case RISCV32 -> List.of("-mcpu=" + cpu, "-march=rv32imac", "-mabi=ilp32");
      case AARCH64 -> List.of("-mcpu=" + cpu);
    };
  }

  String startUp() {
    return switch (this) {
      case ARMV7EM, ARMV7M -> "board-cortex-m.c";
      case RISCV32 -> "board-riscv.c";
      case AARCH64 -> "board-aarch64.c";
    };
  }

  String qemu() {
    return switch (this) {
      case ARMV7EM, ARMV7M -> "qemu-system-arm";
      case RISCV32 -> "qemu-system-riscv32";
      case AARCH64 -> "qemu-system-aarch64";
    };
  }

  /** An instruction takes 2^shift ns, as the clock in each start-up file assumes. */
  List<String> qemuFlags(String cpu) {
    return switch (this) {
      case ARMV7EM, ARMV7M -> List.of("-icount", "shift=10,sleep=off");
      case RISCV32 -> List.of("-icount", "shift=0,sleep=off", "-bios", "none");
      case AARCH64 -> List.of("-icount", "shift=4,sleep=off", "-cpu", cpu + ",cntfrq=62500000");
    };
  }
}
