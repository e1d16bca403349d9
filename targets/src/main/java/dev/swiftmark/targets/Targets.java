package dev.swiftmark.targets;

import dev.swiftmark.targets.linux.LinuxDynamic;
import dev.swiftmark.targets.linux.LinuxStatic;
import dev.swiftmark.targets.linux.LinuxStaticStdlib;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;

/** Every target. */
public final class Targets {
  public static final List<Target> ALL =
      List.of(new LinuxDynamic(), new LinuxStaticStdlib(), new LinuxStatic());

  private Targets() {}

  /** What {@code --target} names: a target, or all of them. */
  public static List<Target> named(String name) {
    if (name.strip().equalsIgnoreCase("all")) return ALL;
    return List.of(UserError.pick("target", name, ALL, Target::id));
  }
}
