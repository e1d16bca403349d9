package dev.swiftmark.targets.embedded;

import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.swiftorg.SwiftSdk;
import java.nio.file.Path;
import java.util.List;

/**
 * Embedded Swift's standard library for one triple.
 *
 * @param resources the {@code lib/swift} folder that holds it
 * @param flags what the compiler needs to find it, besides the triple
 * @param flavour as {@link dev.swiftmark.targets.build.Recipe#flavour} gives it
 */
public record EmbeddedLibrary(String triple, Path resources, List<String> flags, String flavour) {
  public static EmbeddedLibrary of(Toolchain toolchain, String triple) {
    return new EmbeddedLibrary(triple, toolchain.resources(), List.of(), "");
  }

  public static EmbeddedLibrary of(SwiftSdk sdk) {
    return new EmbeddedLibrary(
        sdk.triple(), sdk.resources(), sdk.frontendFlags(), "on an SDK's Embedded library");
  }

  /** It holds the archives that programs link. */
  public Path folder() {
    return resources.resolve("embedded").resolve(triple);
  }

  Path unicodeTables() {
    return folder().resolve("libswiftUnicodeDataTables.a");
  }
}
