package dev.swiftmark.targets.board;

import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.debian.Kit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the boards of one instruction set share: a C library, start-up code and a way to run QEMU.
 */
public enum Architecture {
  ARMV6M("armv6m-none-none-eabi", "arm-none-eabi", "thumb/v6-m/nofp/"),
  ARMV7M("armv7-none-none-eabi", "arm-none-eabi", "thumb/v7-m/nofp/"),
  ARMV7EM("armv7em-none-none-eabi", "arm-none-eabi", "thumb/v7e-m/nofp/"),
  ARMV7EM_HARD_FLOAT("armv7em-none-none-eabihf", "arm-none-eabi", "thumb/v7e-m+fp/hard/"),
  RISCV32("riscv32-none-none-eabi", "riscv64-unknown-elf", "rv32imac/ilp32/"),
  AARCH64("aarch64-none-none-elf", "aarch64-linux-gnu", "");

  /** The libraries for the Cortex-M7, whose floating-point unit also has double precision. */
  private static final String DOUBLE_PRECISION = "thumb/v7e-m+dp/hard/";

  private final String writtenTriple;
  private final String debianName;
  private final String variant;

  Architecture(String writtenTriple, String debianName, String variant) {
    this.writtenTriple = writtenTriple;
    this.debianName = debianName;
    this.variant = variant;
  }

  public static Architecture ofTriple(String triple) {
    return UserError.pick("triple", triple, List.of(values()), each -> each.writtenTriple);
  }

  /** Swift has one library for soft and hard floats, and flags choose between them. */
  String triple() {
    return this == ARMV7EM_HARD_FLOAT ? ARMV7EM.writtenTriple : writtenTriple;
  }

  private boolean isCortexM() {
    return this != RISCV32 && this != AARCH64;
  }

  String headers() {
    return "usr/lib/picolibc/" + debianName + "/include";
  }

  /** All Cortex-M boards share a kit, since their libraries come in one large download. */
  Kit kit() {
    List<String> variants =
        isCortexM()
            ? Stream.concat(
                    Stream.of(values()).filter(Architecture::isCortexM).map(each -> each.variant),
                    Stream.of(DOUBLE_PRECISION))
                .toList()
            : List.of(variant);
    List<String> archives = variants.stream().flatMap(each -> archivesIn(each).stream()).toList();
    List<String> packages =
        List.of(
            "picolibc-" + debianName,
            this == AARCH64 ? "libgcc-14-dev-arm64-cross" : "gcc-" + debianName);
    String anyArchive = String.join("|", archives).replace("+", "\\+").replace("*", "[^/]+");
    return new Kit(
        "picolibc-" + (isCortexM() ? "cortex-m" : name().toLowerCase(Locale.ROOT)),
        packages,
        false,
        Pattern.compile(headers() + "/.*|" + anyArchive),
        archives);
  }

  /** The files of the kit that a program for this processor is linked with. */
  List<String> archives(String cpu) {
    boolean hasDoubles = this == ARMV7EM_HARD_FLOAT && cpu.equals("cortex-m7");
    return archivesIn(hasDoubles ? DOUBLE_PRECISION : variant);
  }

  /**
   * picolibc as built for speed, since the other copies bytewise, and of GCC only its arithmetic
   * helpers.
   */
  private List<String> archivesIn(String folder) {
    String gcc = this == AARCH64 ? "gcc-cross" : "gcc";
    return List.of(
        "usr/lib/picolibc/%s/lib/release/%slibc.a".formatted(debianName, folder),
        "usr/lib/%s/%s/*/%slibgcc.a".formatted(gcc, debianName, folder));
  }

  List<String> cpuFlags(String cpu) {
    return switch (this) {
      case ARMV6M, ARMV7M, ARMV7EM -> List.of("-mcpu=" + cpu, "-mfloat-abi=soft");
      case ARMV7EM_HARD_FLOAT -> List.of("-mcpu=" + cpu, "-mfloat-abi=hard");
      case RISCV32 -> List.of("-mcpu=" + cpu, "-march=rv32imac", "-mabi=ilp32");
      case AARCH64 -> List.of("-mcpu=" + cpu);
    };
  }

  /** The support files that differ from one instruction set to another. */
  List<String> support() {
    return switch (this) {
      case ARMV6M -> List.of("board-cortex-m.c", "board-atomics.c");
      case ARMV7M, ARMV7EM, ARMV7EM_HARD_FLOAT -> List.of("board-cortex-m.c");
      case RISCV32 -> List.of("board-riscv.c");
      case AARCH64 -> List.of("board-aarch64.c");
    };
  }

  String qemu() {
    if (isCortexM()) return "qemu-system-arm";
    return this == RISCV32 ? "qemu-system-riscv32" : "qemu-system-aarch64";
  }

  /** An instruction takes 2^shift ns, as the clock in each start-up file assumes. */
  List<String> qemuFlags(String cpu) {
    if (isCortexM()) return List.of("-icount", "shift=10,sleep=off");
    return this == RISCV32
        ? List.of("-icount", "shift=0,sleep=off", "-bios", "none")
        : List.of("-icount", "shift=4,sleep=off", "-cpu", cpu + ",cntfrq=62500000");
  }
}
