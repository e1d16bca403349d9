package dev.swiftmark.toolchains;

import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.swiftorg.SdkBundle;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import dev.swiftmark.toolchains.swiftorg.Version;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Swift compiler that has been seen to work.
 *
 * @param host where it builds
 * @param official which of swift.org's it is, if it is one on this machine
 * @param root the folder that {@code toolchain path} prints
 * @param resources the {@code lib/swift} folder
 * @param environment what its tools need
 * @param sdks the bundles that the user named, of which it uses those that it can read
 */
public record Toolchain(
    Host.ForBuilds host,
    Path root,
    Path swiftc,
    Path clang,
    Path resources,
    Map<String, String> environment,
    @Nullable Version official,
    Identity identity,
    List<SdkBundle> sdks) {
  private static final Duration BUILD_LIMIT = Duration.ofHours(1);

  public Toolchain(
      Host.ForBuilds host,
      Path root,
      Path swiftc,
      Path clang,
      Path resources,
      Map<String, String> environment,
      @Nullable Version official,
      Identity identity) {
    this(host, root, swiftc, clang, resources, environment, official, identity, List.of());
  }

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
      Map<String, String> packages) {
    /** The origin of a toolchain that swift.org signed is this, followed by its version. */
    static final String SIGNED = "swift.org ";

    /** A selector such as {@code latest} moves on, and this one names the release that it meant. */
    public String exactSelector() {
      return isSigned() ? origin.substring(SIGNED.length()) : selector;
    }

    /** One that swift.org signed is the same wherever it is installed. */
    public boolean isSameBuildAs(Identity other) {
      return hasSameSdksAs(other)
          && (isSigned()
              ? origin.equals(other.origin)
              : Objects.equals(fingerprint, other.fingerprint));
    }

    /** A run records only the SDKs that its own targets needed. */
    private boolean hasSameSdksAs(Identity other) {
      return Stream.of(SdkKind.values())
          .map(SdkKind::id)
          .filter(sdk -> packages.containsKey(sdk) && other.packages.containsKey(sdk))
          .allMatch(sdk -> Objects.equals(packages.get(sdk), other.packages.get(sdk)));
    }

    private boolean isSigned() {
      return origin != null && origin.startsWith(SIGNED);
    }
  }

  public Toolchain withSdks(List<SdkBundle> named) {
    return new Toolchain(
        host, root, swiftc, clang, resources, environment, official, identity, named);
  }

  public String name() {
    return identity.selector();
  }

  /** The container image that it lives in, if it does. */
  public Optional<String> image() {
    return Optional.of(name())
        .filter(name -> name.startsWith("image:"))
        .map(name -> name.substring("image:".length()));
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
