package dev.swiftmark.toolchains;

import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/**
 * A Swift compiler that has been seen to work.
 *
 * @param root the folder that {@code toolchain path} prints
 * @param resources the {@code lib/swift} folder
 * @param environment what its tools need
 */
public record Toolchain(
    Path root,
    Path swiftc,
    Path clang,
    Path resources,
    Map<String, String> environment,
    Identity identity) {
  private static final Duration BUILD_LIMIT = Duration.ofMinutes(10);

  /**
   * What a run file records.
   *
   * @param version as the compiler reports it
   * @param assertions whether the compiler was built with them, which slows it
   * @param packages the version and SHA-256 of each package that it was installed from
   */
  public record Identity(
      String selector,
      String version,
      String triple,
      boolean assertions,
      String origin,
      String fingerprint,
      Map<String, String> packages) {}

  public String name() {
    return identity.selector();
  }

  public Command swiftc(Object... arguments) {
    return tool(swiftc).with(arguments);
  }

  public Command clang(Object... arguments) {
    return tool(clang).with(arguments);
  }

  /** Another of its programs, such as a linker. */
  public Command tool(String name, Object... arguments) {
    return tool(resources.resolve("../../bin").normalize().resolve(name)).with(arguments);
  }

  private Command tool(Path program) {
    return Command.of(program).withEnvironment(environment).within(BUILD_LIMIT);
  }
}
