package dev.swiftmark.targets.run;

import dev.swiftmark.targets.Supplies;
import dev.swiftmark.toolchains.Toolchain;
import java.io.IOException;

/** Where a built program runs. */
public interface Runner {
  String id();

  /** Throws {@link NotMeasured}, naming what to install, if it cannot be had. */
  Launcher launcher(Toolchain toolchain, Supplies supplies) throws IOException;

  /** Whether it is the one to fetch when a target has no runner on this machine. */
  default boolean canBeFetched() {
    return false;
  }
}
