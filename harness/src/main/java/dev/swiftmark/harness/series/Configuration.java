package dev.swiftmark.harness.series;

import java.util.List;
import java.util.Set;

/**
 * How a program was built and run, by name.
 *
 * @param level the optimization level that was asked for
 * @param optimization the levels that its modules were built at, such as "O+Onone". It differs from
 *     {@code level} only where a module has a level of its own
 */
public record Configuration(
    String toolchain,
    String target,
    String runner,
    String level,
    String optimization,
    List<String> flags,
    List<String> args) {
  private static final String ANY = "";

  public Configuration {
    flags = List.copyOf(flags);
    args = List.copyOf(args);
  }

  /** With no flags and no arguments. */
  public static Configuration of(String toolchain, String target, String runner, String level) {
    return new Configuration(toolchain, target, runner, level, level, List.of(), List.of());
  }

  /** The result is equal for configurations that differ only in these dimensions. */
  public Configuration without(Set<Dimension> compared) {
    boolean targets = compared.contains(Dimension.TARGET);
    // A module's own level is part of its source, so it does not tell configurations apart.
    String asked = compared.contains(Dimension.OPTIMIZATION) ? ANY : level;
    return new Configuration(
        compared.contains(Dimension.TOOLCHAIN) ? ANY : toolchain,
        targets ? ANY : target,
        targets ? ANY : runner,
        asked,
        asked,
        compared.contains(Dimension.FLAGS) ? List.of() : flags,
        compared.contains(Dimension.ARGUMENTS) ? List.of() : args);
  }

  /** The target, and the runner where that is news: "linux-static" or "wasm/node". */
  public String place() {
    return place(target, runner);
  }

  public static String place(String target, String runner) {
    return Set.of("local", "qemu").contains(runner) ? target : target + "/" + runner;
  }

  /** As reports name it: "6.2 wasm/node O". */
  public String label() {
    return String.join(" ", toolchain, place(), optimization);
  }
}
