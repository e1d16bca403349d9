package dev.swiftmark.targets.full;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.binary.PaddedPaths;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.StandardLibrary;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.debian.DebianSwift;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A dynamic program holds the paths of its toolchain's runtime and loader. The link pads them with
 * slashes to a fixed length, so that the program's layout is the same wherever the toolchain is.
 */
final class ToolchainPaths {
  private static final String RESPONSE_FILE = "toolchain-paths";

  private ToolchainPaths() {}

  /**
   * Returns the words for swiftc. A response file keeps the slashes out of what --verbose prints.
   */
  static List<String> addTo(Step.Builder link, Toolchain toolchain, Platform platform) {
    boolean ownRuntime =
        platform.linker() == Linker.ELF && platform.library() == StandardLibrary.OF_THE_TOOLCHAIN;
    List<String> flags = ownRuntime ? padding(toolchain, platform.linkage()) : List.of();
    if (flags.isEmpty()) return List.of();
    String text =
        flags.stream()
            .map(flag -> '"' + flag.replaceAll("[\"\\\\]", "\\\\$0") + "\"\n")
            .collect(joining());
    link.files(Map.of(RESPONSE_FILE, Content.of(text)));
    return List.of("@" + RESPONSE_FILE);
  }

  /** Empty if the program holds no such path, or they are too long to pad. */
  static List<String> padding(Toolchain toolchain, Linkage linkage) {
    Optional<Path> root = DebianSwift.relocatedRootOf(toolchain);
    // swiftc adds the runtime's folder, and so does the configuration of a relocated clang.
    int copies = (linkage == Linkage.DYNAMIC ? 1 : 0) + (root.isPresent() ? 1 : 0);
    if (copies == 0 || linkage == Linkage.STATIC_ALL) return List.of();
    Path runtime = toolchain.resources().resolve("linux");
    if (bytes(root.orElse(runtime)) + PaddedPaths.MARK.length() > PaddedPaths.LOADER)
      return List.of();
    List<String> flags = new ArrayList<>();
    // Each entry takes a byte to end it. The loader drops the slashes, and then the duplicate.
    int left = PaddedPaths.RUN_PATH - copies * (bytes(runtime) + 1) - 1;
    flags.addAll(List.of("-Xlinker", "-rpath=" + padded(runtime, left)));
    root.ifPresent(
        prefix ->
            flags.addAll(
                List.of("-Xclang-linker", "--dyld-prefix=" + padded(prefix, PaddedPaths.LOADER))));
    return flags;
  }

  private static String padded(Path folder, int length) {
    return folder + "/".repeat(length - bytes(folder));
  }

  private static int bytes(Path path) {
    return path.toString().getBytes(UTF_8).length;
  }
}
