package dev.swiftmark.targets;

import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.android.Devices;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.container.Containers;
import dev.swiftmark.toolchains.debian.Kit;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import dev.swiftmark.toolchains.swiftorg.Sdks;
import dev.swiftmark.toolchains.swiftorg.SwiftSdk;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;

/** Where targets and runners get what a toolchain does not bring. */
public record Supplies(Host host, Kits kits, Sdks sdks, Containers containers, Devices devices) {
  public Kit.Found kit(Kit kit) throws IOException {
    return orUnsupported(() -> kits.require(kit));
  }

  /** For the triple that begins with {@code cpu}. */
  public SwiftSdk sdk(Toolchain toolchain, SdkKind kind, String cpu) throws IOException {
    return orUnsupported(() -> sdks.require(toolchain, kind, cpu));
  }

  /** What cannot be had makes its cells unsupported, and the others go on. */
  public static <T> T orUnsupported(IOSupplier<T> supply) throws IOException {
    try {
      return supply.get();
    } catch (UserError error) {
      throw new NotMeasured(Status.UNSUPPORTED, error.getMessage());
    }
  }
}
