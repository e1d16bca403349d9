package dev.swiftmark.speed;

import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The counts of a suite in the format of Swift's own, against the bare compiler's build. */
final class SuiteCounts {
  private static final int MODULES = 30;

  /** Half of the real suite's build and default run, 135 s and 510 s, is so many of its builds. */
  private static final double AIM = 2.4;

  private static final String TESTS_UTILS =
      """
      public enum BenchmarkCategory: String { case api, skip, unstable }
      public struct BenchmarkInfo {
        public let name: String, runFunction: ((Int) -> Void)?, tags: [BenchmarkCategory]
        public var setUpFunction: (() -> Void)?, tearDownFunction: (() -> Void)?, legacyFactor: Int?
        public init(name: String, runFunction: @escaping (Int) -> Void, tags: [BenchmarkCategory]) {
          (self.name, self.runFunction, self.tags) = (name, runFunction, tags)
        }
      }
      @inline(never) public func blackHole<T>(_ value: T) {}
      """;

  /** As in the real suite, a module has about five benchmarks, each of under a millisecond. */
  private static final String MODULE =
      """
      import TestsUtils

      final class Node { var next: Node?; init(_ next: Node?) { self.next = next } }
      struct Point: Hashable { var x: Int, y: Int }
      let numbers = (0..<1000).map { $0 &* %d %% 997 }
      let words = numbers.map { "word number \\($0) of many" }

      func repeated<T>(_ work: @escaping () -> T) -> (Int) -> Void {
        { for _ in 0..<$0 { blackHole(work()) } }
      }

      public let benchmarks = [
        BenchmarkInfo(name: "Sort", runFunction: repeated { words.sorted() }, tags: [.api]),
        BenchmarkInfo(name: "Group", runFunction: repeated { Dictionary(grouping: words) { $0.utf8.count } }, tags: [.api]),
        BenchmarkInfo(name: "Set", runFunction: repeated { Set(numbers.map { Point(x: $0, y: -$0) }) }, tags: [.api]),
        BenchmarkInfo(name: "Split", runFunction: repeated { words[..<200].flatMap { $0.split(separator: " ") } }, tags: [.api]),
        BenchmarkInfo(name: "List", runFunction: repeated { numbers.reduce(nil) { list, _ in Node(list) } }, tags: [.api]),
      ]
      """;

  private SuiteCounts() {}

  static List<Ratio> measure(Lab lab) throws IOException {
    Path suite = lab.folder().resolve("benchmark");
    Path utils = Files.createDirectories(suite.resolve("utils")).resolve("TestsUtils.swift");
    Files.writeString(utils, TESTS_UTILS);
    Path sources = Files.createDirectories(suite.resolve("single-source"));
    List<Callable<String>> compiles = new ArrayList<>();
    for (int number = 1; number <= MODULES; number++) {
      String name = "Module" + number;
      Path file = Files.writeString(sources.resolve(name + ".swift"), MODULE.formatted(number));
      compiles.add(() -> lab.output(compile(lab, name, file)));
    }

    long start = System.nanoTime();
    lab.output(compile(lab, "TestsUtils", utils));
    Threads.all(Threads.cores(), compiles);
    double bare = (double) (System.nanoTime() - start) / 1e9;
    double ours = lab.seconds(lab.measure(suite, "--metric", "allocations,retains,releases,leaks"));
    return List.of(
        Ratio.atMost(
            AIM,
            "counts of a suite of " + MODULES + " modules, against compiling them",
            ours,
            bare,
            "s"));
  }

  private static Command compile(Lab lab, String module, Path file) throws IOException {
    return lab.bareSwiftc(
        "-wmo", "-parse-as-library", "-emit-module", "-c", "-I.", "-module-name", module, file);
  }
}
