package dev.swiftmark.targets.full;

import dev.swiftmark.targets.build.Compilation;
import dev.swiftmark.targets.build.StandardLibrary;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.swiftorg.SwiftSdk;
import java.util.List;

/**
 * What selects a system and a linkage on the command line.
 *
 * @param linkFlags all that swiftc needs for the link
 * @param stamp changes when the files that the flags name do
 */
public record Platform(
    Linker linker,
    Linkage linkage,
    StandardLibrary library,
    List<String> swiftFlags,
    List<String> cFlags,
    List<String> linkFlags,
    String stamp) {

  /** As SwiftPM builds a release with that SDK. */
  public static Platform of(SwiftSdk sdk, Linker linker, Linkage linkage, String... linkerOptions) {
    List<String> selecting = sdk.swiftFlags(linkage != Linkage.DYNAMIC);
    Command link = Command.of(selecting, sdk.linkFlags(), "-Xlinker", "--gc-sections");
    return new Platform(
        linker,
        linkage,
        StandardLibrary.OF_AN_SDK,
        selecting,
        sdk.cFlags(),
        link.withEach("-Xlinker", List.of(linkerOptions)).words(),
        sdk.fingerprint());
  }

  Compilation compilation(Toolchain toolchain) {
    List<String> code = linker == Linker.WASM ? List.of("-O2") : List.of("-O2", "-fPIC");
    return new Compilation(toolchain, library, swiftFlags, Command.of(code, cFlags).words(), stamp);
  }
}
