package dev.swiftmark.harness.sources.swiftpm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One way to learn from SwiftPM how a package is built. Its answers stay in the cache. */
interface Inquiry {
  /**
   * What SwiftPM has said of a package.
   *
   * @param localPackages those that the package depends on by path
   * @param sourceFolders the folders whose lists of files the answers were made from
   */
  record Answers(
      Map<String, Pin> pins,
      List<Path> localPackages,
      Set<Path> sourceFolders,
      PackagePrograms programs) {}

  /** Runs SwiftPM, and keeps what it says. */
  void ask(Description description) throws IOException;

  /** Starts no process. */
  Answers read(Description description) throws IOException;
}
