package dev.swiftmark.targets.linux;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.StandardLibrary;
import dev.swiftmark.targets.full.FullSwift;
import dev.swiftmark.targets.full.Linkage;
import dev.swiftmark.targets.full.Linker;
import dev.swiftmark.targets.full.Platform;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Linux with the toolchain's own libraries. The targets differ only in what is static. */
abstract class GlibcTarget implements LinuxTarget {
  private final Linkage linkage;

  GlibcTarget(Linkage linkage) {
    this.linkage = linkage;
  }

  @Override
  public Recipe recipe(Toolchain toolchain, Runner runner, Prerequisites prerequisites)
      throws IOException {
    String triple = toolchain.identity().triple();
    if (!triple.matches(".*-linux(-gnu.*)?")) {
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "%s builds for %s, not for Linux. Use --toolchain image:swift:latest, or --target linux-musl."
              .formatted(toolchain.name(), triple));
    }
    Path staticRuntime = toolchain.resources().resolveSibling("swift_static/linux/libswiftCore.a");
    boolean hasStaticRuntime = toolchain.host().has(staticRuntime);
    if (linkage != Linkage.DYNAMIC && !hasStaticRuntime) {
      throw new NotMeasured(
          Status.UNSUPPORTED,
          toolchain.name() + " has no static Swift runtime. Try another --toolchain.");
    }
    Platform shipped = platform(linkage);
    // Counts do not depend on the linkage, so one runtime can stand in for the other. In Swift 6.3,
    // for example, the shared one crashes once a hook is set.
    Platform other = platform(linkage == Linkage.DYNAMIC ? Linkage.STATIC_SWIFT : Linkage.DYNAMIC);
    return new FullSwift(
        toolchain,
        shipped,
        hasStaticRuntime ? List.of(shipped, other) : List.of(shipped),
        List.of(),
        List.of());
  }

  /** Both static targets compile alike, and so share their objects. */
  private static Platform platform(Linkage linkage) {
    List<String> runtime = linkage == Linkage.DYNAMIC ? List.of() : List.of("-static-stdlib");
    List<String> link = linkage == Linkage.STATIC_ALL ? List.of("-static-executable") : runtime;
    return new Platform(
        Linker.ELF, linkage, StandardLibrary.OF_THE_TOOLCHAIN, runtime, List.of(), link, "");
  }
}
