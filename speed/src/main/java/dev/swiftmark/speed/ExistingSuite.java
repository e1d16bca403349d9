package dev.swiftmark.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * A package-benchmark suite of 100 benchmarks, against the bare compiler on the same library and
 * the same bodies. The lab's home is fresh, so the first run builds swiftmark's own files too.
 */
final class ExistingSuite {
  private static final int RECORDS = 20;
  private static final int ROUNDS = 3;
  private static final String COUNTS = "mallocs,allocations,retains,releases";

  private ExistingSuite() {}

  static List<Ratio> measure(Lab lab) throws IOException {
    Path root = lab.folder().resolve("existing-suite");
    writePackages(root);
    // No earlier goal's cache may spare this one any work.
    lab.output(lab.swiftmark("cache", "clear"));
    FileUtils.deleteDirectory(lab.folder().resolve("module-cache").toFile());
    Command counts = lab.measure(root, "--metric", COUNTS);
    double fromClean = lab.seconds(counts);
    double bareFromClean = bare(lab, root);
    List<Double> ours = new ArrayList<>();
    List<Double> bare = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      writeRecord(root, 0);
      ours.add(lab.seconds(counts));
      bare.add(bare(lab, root));
    }
    return List.of(
        Ratio.atMost(4, "a suite's counts from clean", fromClean, bareFromClean, "s"),
        Ratio.atMost(2.5, "the same after an edit", Lab.median(ours), Lab.median(bare), "s"));
  }

  private static double bare(Lab lab, Path root) throws IOException {
    Path out = Files.createDirectories(lab.folder().resolve("existing-suite-built"));
    List<Path> files = new ArrayList<>();
    for (int number = 0; number < RECORDS; number++) files.add(fileOf(root, number));
    Command library =
        lab.bareSwiftc("-wmo", "-parse-as-library", "-module-name", "Kit", "-c", files)
            .with("-emit-module", "-emit-module-path", out.resolve("Kit.swiftmodule"))
            .with("-o", out.resolve("Kit.o"));
    Command program =
        lab.bareSwiftc("-I", out, lab.folder().resolve("bare-suite.swift"), out.resolve("Kit.o"))
            .with("-o", out.resolve("suite"));
    return lab.seconds(library) + lab.seconds(program);
  }

  private static void writePackages(Path root) throws IOException {
    write(
        root.resolve("Package.swift"),
        """
        // swift-tools-version:5.9
        import PackageDescription
        let package = Package(name: "Kit", products: [.library(name: "Kit", targets: ["Kit"])], targets: [.target(name: "Kit")])
        """);
    write(
        root.resolve("Benchmarks/Package.swift"),
        """
        // swift-tools-version:5.9
        import PackageDescription
        let package = Package(name: "Benchmarks", platforms: [.macOS(.v13)],
          dependencies: [.package(name: "Kit", path: ".."), .package(url: "file:///ordo-one/package-benchmark", from: "1.0.0")],
          targets: [.executableTarget(name: "Records",
            dependencies: ["Kit", .product(name: "Benchmark", package: "package-benchmark")], path: "Benchmarks/Records",
            plugins: [.plugin(name: "BenchmarkPlugin", package: "package-benchmark")])])
        """);
    StringBuilder bodies = new StringBuilder();
    for (int number = 0; number < RECORDS; number++) {
      writeRecord(root, number);
      bodies.append(
          """
            for size in [1, 2, 4, 8, 16] {
              Benchmark("record%d/\\(size)") { _ in blackHole(Record%1$d(size: size).summary()) }
            }
          """
              .formatted(number));
    }
    write(
        root.resolve("Benchmarks/Benchmarks/Records/Records.swift"),
        "import Benchmark\nimport Foundation\nimport Kit\nlet benchmarks = {\n" + bodies + "}\n");
    write(
        root.resolveSibling("bare-suite.swift"),
        """
        import Foundation
        import Kit
        @inline(never) @_optimize(none) func blackHole(_: some Any) {}
        @inline(never) func Benchmark(_ name: String, _ body: @escaping (String) -> Void) { body(name) }
        """
            + bodies);
  }

  private static Path fileOf(Path root, int number) {
    return root.resolve("Sources/Kit/Record" + number + ".swift");
  }

  /** Each time it has another constant, which no cache has seen. */
  private static void writeRecord(Path root, int number) throws IOException {
    write(
        fileOf(root, number),
        """
        public struct Record%d: Hashable {
          var values: [String: Int] = [:]
          public init(size: Int) { for key in 0..<size { values["key \\(key)"] = key &* %d } }
          public func summary() -> String { values.keys.sorted().joined(separator: ", ") }
        }
        """
            .formatted(number, System.nanoTime() % 1_000_000_007));
  }

  private static void write(Path file, String text) throws IOException {
    FileUtils.write(file.toFile(), text, UTF_8);
  }
}
