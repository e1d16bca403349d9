package dev.swiftmark.targets.full;

import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.StandardLibrary;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.toolchains.Toolchain;
import java.util.List;

/** Builds a macro's executable, which the compiler starts on its own machine for any target. */
public final class MacroBuild {
  private MacroBuild() {}

  /** It is not optimized: that changes no expansion, and would make swift-syntax slow to build. */
  public static Step of(Toolchain toolchain, Program macro) {
    Linker linker = toolchain.identity().triple().contains("-apple-") ? Linker.MACH_O : Linker.ELF;
    Platform own =
        new Platform(
            linker,
            Linkage.DYNAMIC,
            StandardLibrary.OF_THE_TOOLCHAIN,
            List.of(),
            List.of(),
            List.of(),
            "");
    return new FullSwift(toolchain, own, List.of(own), List.of(), List.of())
        .program(new Build(toolchain, macro, Optimization.Onone, Flags.NONE), Variant.PLAIN);
  }
}
