package dev.swiftmark.targets.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a SwiftPM package's program has besides its Swift modules.
 *
 * @param resources by their paths beside the executable
 * @param generated the folder of the module maps and macros that SwiftPM made on this machine
 * @param hash of its manifest, sources and resources, wherever the package is
 * @param refusal why the program cannot be built at all
 */
public record PackageParts(
    List<NativeFile> nativeFiles,
    List<String> linkFlags,
    Map<String, Content> resources,
    Path generated,
    String hash,
    Optional<String> refusal) {

  /** A file of a C, C++ or Objective-C target. It is compiled where it is, among its headers. */
  public record NativeFile(Path path, Flags flags) {}
}
