package dev.swiftmark.targets.run;

import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.toolchains.Toolchain;
import java.io.IOException;

/** Where a built program runs. */
public interface Runner {
  String id();

  /** Throws {@link NotMeasured}, naming what to install, if it cannot be had. */
  Launcher launcher(Toolchain toolchain, Prerequisites prerequisites) throws IOException;

  /** Whether it is the one to fetch when a target has no runner on this machine. */
  default boolean canBeFetched() {
    return false;
  }

  /** Whether time and memory that are measured here say anything about the program. */
  default boolean hasClock() {
    return true;
  }

  /** Whether the processor runs the program's own code, with no runtime or emulator between. */
  default boolean runsNativeCode() {
    return false;
  }

  /** Whether it counts by itself the instructions that a program executes. */
  default boolean countsInstructions() {
    return false;
  }

  /** Whether its programs are Linux's own, whose instructions Valgrind can count. */
  default boolean runsValgrind() {
    return false;
  }

  /** Whether every run of a program is the same: it has no threads, no input and no time of day. */
  default boolean isDeterministic() {
    return false;
  }

  /** Whether a run reports how much heap and stack it used at most. */
  default boolean reportsPeaks() {
    return false;
  }
}
