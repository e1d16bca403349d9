package dev.swiftmark.targets.macos;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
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
import dev.swiftmark.toolchains.swiftorg.Xcode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** macOS on this machine's architecture. Its runtime is the system's, whichever the compiler. */
public final class MacOs implements Target {
  /** Retains and releases whose fast path is inside the program reach no hook. */
  private static final Pattern NO_DIRECT_CALLS =
      Pattern.compile("-disable-(direct|client)-retain-release");

  private static final Pattern MAJOR_VERSION = Pattern.compile("\\d{1,4}");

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
  public Recipe recipe(Toolchain toolchain, Runner runner, Prerequisites prerequisites)
      throws IOException {
    if (!isOwnTo(toolchain))
      throw new NotMeasured(
          Status.UNSUPPORTED, "It needs a Mac with Xcode or its command line tools.");
    String options = toolchain.host().run(toolchain.swiftc("-frontend", "-help-hidden")).stdout();
    List<String> hookable =
        NO_DIRECT_CALLS.matcher(options).results().map(MatchResult::group).limit(1).toList();
    // Xcode is updated in place.
    Path sdk = Path.of(toolchain.environment().getOrDefault("SDKROOT", ""));
    Path settings = sdk.resolve("SDKSettings.json");
    // The runtime is the system's, so after an update the counter must prove itself again.
    String stamp =
        new Digest().addStamp(settings).add(ofTheSystem(toolchain, "-buildVersion")).finish();
    String system = ofTheSystem(toolchain, "-productVersion");
    List<String> target =
        List.of("-target", triple(toolchain.identity().triple(), system, sdkVersion(settings)));
    return new FullSwift(
        toolchain,
        platform(target, List.of(), stamp),
        List.of(platform(target, hookable, stamp)),
        List.of(),
        List.of());
  }

  private static String ofTheSystem(Toolchain toolchain, String fact) throws IOException {
    return toolchain.host().run(Xcode.xcrun("sw_vers", fact)).stdout();
  }

  /**
   * For the oldest of those versions of macOS that are known. A compiler that is older than the
   * system can by itself choose a version that does not exist yet, and #available is then wrong.
   */
  static String triple(String compilers, String... versions) {
    return Stream.of(versions)
        .map(MAJOR_VERSION::matcher)
        .filter(Matcher::lookingAt)
        .map(major -> Integer.parseInt(major.group()))
        .min(Comparator.naturalOrder())
        .map(oldest -> compilers.replaceFirst("[\\d.]*$", oldest + ".0"))
        .orElse(compilers);
  }

  /** Empty if the SDK does not say. The compiler reports an SDK that is damaged. */
  private static String sdkVersion(Path settings) {
    try {
      return JsonMapper.shared().readTree(settings).path("Version").asString("");
    } catch (JacksonException unreadable) {
      return "";
    }
  }

  private static Platform platform(List<String> target, List<String> frontendFlags, String stamp) {
    return new Platform(
        Linker.MACH_O,
        Linkage.DYNAMIC,
        StandardLibrary.OF_THE_TOOLCHAIN,
        Command.of(target).withEach("-Xfrontend", frontendFlags).words(),
        target,
        target,
        stamp);
  }

  @Override
  public List<Runner> runners() {
    return List.of(LocalRunner.MACOS);
  }
}
