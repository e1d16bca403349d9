package dev.swiftmark.toolchains.swiftorg;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.android.Ndk;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One target triple of a Swift SDK bundle, read as SwiftPM reads it.
 *
 * @param fingerprint changes when its files do
 */
public record SwiftSdk(
    String triple,
    Path sysroot,
    Path resources,
    Path staticResources,
    List<String> swiftOptions,
    List<String> cOptions,
    List<String> linkerOptions,
    String fingerprint) {

  /** An artifact's id, and what it builds for. */
  static Map<String, List<SwiftSdk>> readBundle(Path bundle, String fingerprint) {
    Path info = bundle.resolve("info.json");
    Map<String, List<SwiftSdk>> artifacts = new TreeMap<>();
    for (Map.Entry<String, JsonNode> artifact : json(info).path("artifacts").properties()) {
      // A bundle can also hold tools and libraries.
      if (!artifact.getValue().path("type").asString("swiftSDK").equals("swiftSDK")) continue;
      Path variant = beside(info, forThisMachine(artifact.getValue()).path("path").asString(""));
      Path file = Files.isDirectory(variant) ? variant.resolve("swift-sdk.json") : variant;
      artifacts.put(
          artifact.getKey(),
          json(file).path("targetTriples").properties().stream()
              .map(each -> read(each.getKey(), each.getValue(), file, fingerprint))
              .toList());
    }
    return artifacts;
  }

  /** A vendor's bundle can have a variant for each system that it is used on. */
  private static JsonNode forThisMachine(JsonNode artifact) {
    String cpu =
        Hardware.ARCHITECTURE.equals("aarch64") ? "(aarch64|arm64)" : Hardware.ARCHITECTURE;
    String system = Hardware.IS_MAC ? "apple" : "linux";
    return artifact
        .path("variants")
        .valueStream()
        .filter(
            variant ->
                strings(variant.path("supportedTriples"))
                    .anyMatch(triple -> triple.matches(cpu + ".*-" + system + ".*")))
        .findFirst()
        .orElse(artifact.at("/variants/0"));
  }

  private static SwiftSdk read(String triple, JsonNode paths, Path file, String fingerprint) {
    Path sysroot = beside(file, paths.path("sdkRootPath").asString(""));
    Function<String, Optional<Path>> path =
        key -> paths.path(key).stringValueOpt().map(name -> beside(file, name));
    Path resources = path.apply("swiftResourcesPath").orElse(sysroot.resolve("usr/lib/swift"));
    List<JsonNode> toolsets =
        strings(paths.path("toolsetPaths")).map(name -> json(beside(file, name))).toList();
    Function<String, List<String>> options =
        tool ->
            toolsets.stream()
                .flatMap(toolset -> strings(toolset.path(tool).path("extraCLIOptions")))
                .toList();
    Stream<String> search =
        Stream.concat(
            strings(paths.path("includeSearchPaths")).map(each -> "-I" + beside(file, each)),
            strings(paths.path("librarySearchPaths")).map(each -> "-L" + beside(file, each)));
    return new SwiftSdk(
        triple,
        sysroot,
        resources,
        path.apply("swiftStaticResourcesPath").orElse(resources),
        Stream.concat(options.apply("swiftCompiler").stream(), search).toList(),
        options.apply("cCompiler"),
        options.apply("linker"),
        fingerprint);
  }

  private static Path beside(Path file, String name) {
    try {
      return file.resolveSibling(name);
    } catch (InvalidPathException noPath) {
      throw new UserError(
          "The SDK's " + file.getFileName() + " names an impossible path. Get the bundle again.");
    }
  }

  private static Stream<String> strings(JsonNode list) {
    return list.valueStream().flatMap(each -> each.stringValueOpt().stream());
  }

  private static JsonNode json(Path file) {
    try {
      return JsonMapper.shared().readTree(file);
    } catch (JacksonException unreadable) {
      throw new UserError(
          "The SDK's " + file.getFileName() + " is missing or not JSON. Get the bundle again.");
    }
  }

  /** An SDK says so only by the options that its toolset gives the compiler. */
  public boolean isEmbedded() {
    return Collections.indexOfSubList(
            swiftOptions, List.of("-enable-experimental-feature", "Embedded"))
        >= 0;
  }

  /** Whether it holds a standard library, and not only a C library. */
  public boolean hasSwift() throws IOException {
    return !standardLibraries().isEmpty();
  }

  /** The folder of the Swift module lies in one that is named for the system. */
  List<Path> standardLibraries() throws IOException {
    return Stream.concat(Stream.of(resources), Folders.list(resources).stream())
        .map(folder -> folder.resolve("Swift.swiftmodule"))
        .filter(Files::exists)
        .toList();
  }

  void join(Ndk ndk) throws IOException {
    ndk.join(sysroot, requireNonNull(resources.getParent()));
  }

  /** What selects this SDK, for swiftc. */
  public List<String> swiftFlags(boolean staticRuntime) {
    return Command.of("-target", triple, "-sdk", sysroot, "-resource-dir")
        .with(staticRuntime ? List.of(staticResources, "-static-stdlib") : List.of(resources))
        .with(swiftOptions)
        .withEach("-Xcc", Command.of("--sysroot", sysroot, cOptions).words())
        .words();
  }

  /** The same without the triple and what concerns the link, for the frontend as well. */
  public List<String> frontendFlags() {
    List<String> compiling = new ArrayList<>();
    for (Iterator<String> options = swiftOptions.iterator(); options.hasNext(); ) {
      String option = options.next();
      if (option.matches("-X(clang-)?linker") && options.hasNext()) options.next();
      else if (!option.matches("-static-(stdlib|executable)|-use-ld=.*")) compiling.add(option);
    }
    return Command.of("-sdk", sysroot, "-resource-dir", resources, compiling)
        .withEach("-Xcc", Command.of("--sysroot", sysroot, cOptions).words())
        .words();
  }

  /** What its toolset gives the linker, for a link that calls the linker itself. */
  public List<String> linkerWords() {
    List<String> words = new ArrayList<>(linkerOptions);
    for (Iterator<String> options = swiftOptions.iterator(); options.hasNext(); ) {
      String option = options.next();
      if (option.equals("-Xlinker") && options.hasNext()) words.add(options.next());
      else if (option.matches("-L.+")) words.add(option);
    }
    return words;
  }

  /** What a link through swiftc needs besides. */
  public List<String> linkFlags() {
    return Command.of()
        .withEach(
            "-Xclang-linker",
            Command.of("-resource-dir", clangResources(), staticLinuxOptions()).words())
        .withEach("-Xlinker", linkerOptions)
        .words();
  }

  /**
   * The Static Linux SDK has LLVM's runtime libraries in place of GCC's, and does not say so.
   * swift.org's clang knows it from a configuration file, which other toolchains lack.
   */
  private List<String> staticLinuxOptions() {
    if (!triple.endsWith("-swift-linux-musl")
        || !Files.exists(sysroot.resolve("usr/lib/libc++abi.a"))) return List.of();
    return List.of("-fuse-ld=lld", "-rtlib=compiler-rt", "-unwindlib=libunwind", "-lc++abi");
  }

  /** For compiling with clang. */
  public List<String> cFlags() {
    return Command.of("--target=" + triple, "--sysroot", sysroot, cOptions).words();
  }

  /** For compiling and linking with clang. */
  public List<String> cLinkFlags() {
    return Command.of(
            cFlags(), "-fuse-ld=lld", "-resource-dir", clangResources(), staticLinuxOptions())
        .withEach("-Xlinker", linkerOptions)
        .words();
  }

  public Path clangResources() {
    return resources.resolve("clang");
  }
}
