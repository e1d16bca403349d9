package dev.swiftmark.targets.linux;

import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.full.FullSwift;
import dev.swiftmark.targets.full.Linkage;
import dev.swiftmark.targets.full.Linker;
import dev.swiftmark.targets.full.Platform;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import dev.swiftmark.toolchains.swiftorg.SwiftSdk;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Linux, with no shared library at all, from any host. */
public final class LinuxMusl implements LinuxTarget {
  @Override
  public String id() {
    return "linux-musl";
  }

  @Override
  public String description() {
    return "the Static Linux SDK";
  }

  @Override
  public String packageTriple() {
    return Hardware.ARCHITECTURE + "-swift-linux-musl";
  }

  @Override
  public Optional<SdkKind> sdk() {
    return Optional.of(SdkKind.STATIC_LINUX);
  }

  @Override
  public Recipe recipe(Toolchain toolchain, Runner runner, Prerequisites prerequisites)
      throws IOException {
    SwiftSdk sdk = prerequisites.sdk(toolchain, SdkKind.STATIC_LINUX, Hardware.ARCHITECTURE);
    Platform musl = Platform.of(sdk, Linker.ELF, Linkage.STATIC_ALL);
    List<String> sampler = Command.of(sdk.cLinkFlags(), "-static").words();
    return new FullSwift(toolchain, musl, List.of(musl), sampler, List.of());
  }
}
