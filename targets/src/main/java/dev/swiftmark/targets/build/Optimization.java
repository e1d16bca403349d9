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

  /** For the C files beside the Swift. */
  String clangFlag() {
    return switch (this) {
      case O -> "-O2";
      case Osize -> "-Os";
      case Onone -> "-O0";
    };
  }
}
