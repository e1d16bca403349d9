package dev.swiftmark.targets.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a SwiftPM package's program has besides its Swift modules.
 *
 * @param resources by their paths beside the executable
 * @param hash of all that the program is made from, wherever the package is
 */
public record PackageParts(
    List<NativeFile> nativeFiles,
    List<String> linkFlags,
    Map<String, Content> resources,
    String hash) {

  /** A file of a C, C++ or Objective-C target. It is compiled where it is, among its headers. */
  public record NativeFile(Path path, Flags flags) {}
}
