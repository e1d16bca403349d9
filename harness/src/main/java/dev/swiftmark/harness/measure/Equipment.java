package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.targets.Supplies;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import java.time.Duration;

/** What a session needs of this machine. */
public record Equipment(Supplies supplies, Home home, Console console, MachineLock lock) {
  Workbench workbench(Duration timeout) {
    return new Workbench(new BuildCache(home.cache()), supplies, timeout);
  }
}
