package dev.swiftmark.targets.run;

import dev.swiftmark.toolchains.base.UserError;
import java.util.List;

/** Every runner. */
public final class Runners {
  public static final List<Runner> ALL = List.of(new LocalRunner());

  private Runners() {}

  public static Runner named(String name) {
    return UserError.pick("runner", name, ALL, Runner::id);
  }
}
