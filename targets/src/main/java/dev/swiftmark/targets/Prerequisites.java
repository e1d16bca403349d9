package dev.swiftmark.targets;

import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.android.Devices;
import dev.swiftmark.toolchains.container.Containers;
import dev.swiftmark.toolchains.debian.Kit;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import dev.swiftmark.toolchains.swiftorg.Sdks;
import dev.swiftmark.toolchains.swiftorg.SwiftSdk;
import java.io.IOException;

/** Where targets and runners get what a toolchain does not bring. */
public record Prerequisites(
    Host host, Kits kits, Sdks sdks, Containers containers, Devices devices) {
  public Kit.Found kit(Kit kit) throws IOException {
    return NotMeasured.containing(() -> kits.require(kit));
  }

  /** For the triple that begins with {@code cpu}. */
  public SwiftSdk sdk(Toolchain toolchain, SdkKind kind, String cpu) throws IOException {
    return NotMeasured.containing(() -> sdks.require(toolchain, kind, cpu));
  }
}
