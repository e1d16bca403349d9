package dev.swiftmark.targets.build;

import dev.swiftmark.toolchains.base.UserError;
import java.util.List;

/** Named as swiftc's flags are. */
public enum Optimization {
  O,
  Osize,
  Onone;

  public static Optimization named(String name) {
    return UserError.pick(
        "optimization", name.replaceFirst("^-", ""), List.of(values()), Optimization::name);
  }

  public String flag() {
    return "-" + name();
  }
}
