package dev.swiftmark.targets.macos;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.Supplies;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.StandardLibrary;
import dev.swiftmark.targets.full.FullSwift;
import dev.swiftmark.targets.full.Linkage;
import dev.swiftmark.targets.full.Linker;
import dev.swiftmark.targets.full.Platform;
import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** macOS on this machine's architecture. Its runtime is the system's, whichever the compiler. */
public final class MacOs implements Target {
  /** Retains and releases whose fast path is inside the program reach no hook. */
  private static final Pattern NO_DIRECT_CALLS =
      Pattern.compile("-disable-(direct|client)-retain-release");

  public static boolean isOwnTo(Toolchain toolchain) {
    return toolchain.identity().triple().contains("-apple-macos");
  }

  @Override
  public String id() {
    return "macos";
  }

  @Override
  public String description() {
    return "Xcode's SDK, and the system's Swift runtime";
  }

  @Override
  public Recipe recipe(Toolchain toolchain, Runner runner, Supplies supplies) throws IOException {
    if (!isOwnTo(toolchain))
      throw new NotMeasured(
          Status.UNSUPPORTED, "It needs a Mac with Xcode or its command line tools.");
    String options = toolchain.host().run(toolchain.swiftc("-frontend", "-help-hidden")).stdout();
    List<String> hookable =
        NO_DIRECT_CALLS.matcher(options).results().map(MatchResult::group).limit(1).toList();
    // Xcode is updated in place.
    Path sdk = Path.of(toolchain.environment().getOrDefault("SDKROOT", ""));
    String stamp = new Digest().addStamp(sdk.resolve("SDKSettings.json")).finish();
    return new FullSwift(
        toolchain,
        platform(List.of(), stamp),
        platform(Command.of().withEach("-Xfrontend", hookable).words(), stamp),
        List.of(),
        List.of());
  }

  private static Platform platform(List<String> flags, String stamp) {
    return new Platform(
        Linker.MACH_O,
        Linkage.DYNAMIC,
        StandardLibrary.OF_THE_TOOLCHAIN,
        flags,
        List.of(),
        List.of(),
        stamp);
  }

  @Override
  public List<Runner> runners() {
    return List.of(LocalRunner.MACOS);
  }
}
