package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Scratch;
import java.time.Duration;
import java.util.Random;

/**
 * What a session needs of this machine.
 *
 * @param chance decides the order of forks, so that a test which seeds it can be repeated
 */
public record Equipment(
    Prerequisites prerequisites,
    Home home,
    Console console,
    MachineLock lock,
    Scratch scratch,
    Random chance) {
  Workbench workbench(Duration timeout) {
    return new Workbench(new BuildCache(home.cache()), prerequisites, scratch, chance, timeout);
  }
}
