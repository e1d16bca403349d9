package dev.swiftmark.targets.android;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.full.FullSwift;
import dev.swiftmark.targets.full.Linkage;
import dev.swiftmark.targets.full.Linker;
import dev.swiftmark.targets.full.Platform;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import dev.swiftmark.toolchains.swiftorg.Sdks;
import dev.swiftmark.toolchains.swiftorg.SwiftSdk;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Android, with the Swift runtime in shared libraries, as an app carries it. */
public final class Android implements Target {
  /** Each as a device names it, as Swift's triples begin, and as the NDK names its libraries. */
  private enum Abi {
    ARM64_V8A("aarch64", "aarch64-linux-android"),
    X86_64("x86_64", "x86_64-linux-android"),
    ARMEABI_V7A("armv7", "arm-linux-androideabi");

    final String cpu;
    final String folder;

    Abi(String cpu, String folder) {
      this.cpu = cpu;
      this.folder = folder;
    }
  }

  @Override
  public String id() {
    return "android";
  }

  @Override
  public String description() {
    return "the Android SDK and the NDK, for the device's ABI";
  }

  @Override
  public String packageTriple() {
    return "aarch64-unknown-linux-android" + Sdks.ANDROID_API;
  }

  @Override
  public Optional<SdkKind> sdk() {
    return Optional.of(SdkKind.ANDROID);
  }

  @Override
  public Recipe recipe(Toolchain toolchain, Runner runner, Prerequisites prerequisites)
      throws IOException {
    // First, so that adb is left alone where nothing can be built.
    List<SwiftSdk> all =
        NotMeasured.containing(() -> prerequisites.sdks().require(toolchain, SdkKind.ANDROID));
    Abi abi = abiOf((Adb) runner, prerequisites).orElseGet(() -> firstIn(all));
    SwiftSdk sdk = prerequisites.sdk(toolchain, SdkKind.ANDROID, abi.cpu);
    Platform shared = Platform.of(sdk, Linker.ELF, Linkage.DYNAMIC);
    return new FullSwift(
        toolchain,
        shared,
        // The static runtime comes first, since each probe that fails on a device is slow.
        List.of(Platform.of(sdk, Linker.ELF, Linkage.STATIC_SWIFT), shared),
        sdk.cLinkFlags(),
        List.of(
            sdk.resources().resolve("android"), sdk.sysroot().resolve("usr/lib/" + abi.folder)));
  }

  /** Without a device, sizes are those for a phone. */
  private static Abi firstIn(List<SwiftSdk> all) {
    return Stream.of(Abi.values())
        .filter(abi -> all.stream().anyMatch(sdk -> sdk.triple().startsWith(abi.cpu)))
        .findFirst()
        .orElse(Abi.ARM64_V8A);
  }

  private static Optional<Abi> abiOf(Adb adb, Prerequisites prerequisites) throws IOException {
    String name;
    try {
      name = prerequisites.devices().open(adb.serial()).abi();
    } catch (UserError reportedWithTheMetricsThatNeedARun) {
      return Optional.empty();
    }
    for (Abi abi : Abi.values())
      if (abi.name().equalsIgnoreCase(name.replace('-', '_'))) return Optional.of(abi);
    throw new NotMeasured(
        Status.UNSUPPORTED,
        "The device's ABI is '" + name + "'. Use one with arm64-v8a, x86_64 or armeabi-v7a.");
  }

  @Override
  public List<Runner> runners() {
    return List.of(new Adb(""));
  }

  @Override
  public Optional<Runner> runner(String id) {
    return id.matches("adb(:\\w.*)?")
        ? Optional.of(new Adb(id.replaceFirst("adb:?", "")))
        : Optional.empty();
  }
}
