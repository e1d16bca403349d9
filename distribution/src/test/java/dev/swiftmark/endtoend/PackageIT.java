package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.base.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackageIT {
  private static final String MANIFEST =
      """
      // swift-tools-version:5.9
      import PackageDescription
      let package = Package(
        name: "kennel",
        products: [.executable(name: "walk", targets: ["Walk"]), .library(name: "Kennel", targets: ["Kennel"])],
        dependencies: [.package(url: "%s", from: "1.0.0")],
        targets: [
          .target(name: "CTwice"), .target(name: "CAlone"),
          .target(name: "Kennel", dependencies: ["CTwice", .product(name: "Dogs", package: "dogs")],
                  swiftSettings: [.define("HOSTED", .when(platforms: [.linux]))]),
          .plugin(name: "Answer", capability: .buildTool()),
          .executableTarget(name: "Walk", dependencies: ["Kennel"], resources: [.copy("count.txt"), .embedInCode("one.txt")], plugins: ["Answer"]),
        ])
      """;

  /** SwiftPM compiles a plugin for each plan, which tests that build no executable can spare. */
  private static final String WITHOUT_PLUGIN =
      MANIFEST.replaceFirst("\\.plugin\\(.*", "").replace(", plugins: [\"Answer\"]", "");

  private static final String KENNEL =
      """
      import CTwice
      import Dogs
      @inline(never) public func litter(_ size: Int) -> Int {
        #if HOSTED
          for _ in 0..<twice(Int32(size)) { kept = Dog() }
        #endif
        return size
      }
      nonisolated(unsafe) var kept: Dog?
      """;

  @TempDir Path folder;
  private Path root;
  private Swiftmark swiftmark;

  @BeforeEach
  void writePackage() throws Exception {
    Needs.program("git");
    Path dogs = folder.resolve("dogs");
    Swiftmark.in(dogs)
        .write(
            "Package.swift",
            """
            // swift-tools-version:5.9
            import PackageDescription
            let package = Package(name: "dogs", products: [.library(name: "Dogs", type: .dynamic, targets: ["Dogs"])], targets: [.target(name: "Dogs")])
            """)
        .write("Sources/Dogs/Dog.swift", "public final class Dog { public init() {} }\n")
        .write("Sources/Dogs/Breed.swift", "public enum Breed { case collie }\n");
    Swiftmark.in(dogs)
        .shell("git init -q -b main && git add . && git commit -qm first && git tag 1.0.0");
    root = folder.resolve("my kennel");
    swiftmark =
        Swiftmark.in(root)
            .write("Package.swift", MANIFEST.formatted(dogs.toUri()))
            .write("Sources/CTwice/include/twice.h", "int twice(int);\n")
            .write(
                "Sources/CTwice/twice.c",
                "#include \"../../private/factor.h\"\nint twice(int n) { return FACTOR * n; }\n")
            .write("Sources/Kennel/Kennel.swift", KENNEL)
            .write("Sources/Kennel/Other.swift", "public let other = 1\n")
            .write("Sources/Walk/count.txt", "21")
            .write("Sources/Walk/one.txt", "1")
            .write("Sources/CAlone/include/alone.h", "int alone(void);\n")
            .write("Sources/CAlone/alone.c", "int alone(void) { return 1; }\n")
            .write("private/factor.h", "#define FACTOR 2\n")
            .write(
                "Sources/Walk/Walk.swift",
                """
                import Foundation
                import Kennel
                @main struct Walk {
                  static func main() throws {
                    let text = try String(contentsOf: Bundle.module.url(forResource: "count", withExtension: "txt")!, encoding: .utf8)
                    precondition(2 * litter(Int(text)!) == answer)
                  }
                }
                """)
            .write(
                "Plugins/Answer/Answer.swift",
                """
                import PackagePlugin
                @main struct Answer: BuildToolPlugin {
                  func createBuildCommands(context: PluginContext, target: Target) -> [Command] {
                    let file = context.pluginWorkDirectory.appending("Answer.swift")
                    return [.buildCommand(displayName: "Answer", executable: Path("/bin/sh"),
                      arguments: ["-c", "echo 'let answer = 42' >\\"$0\\"", file.string], outputFiles: [file])]
                  }
                }
                """)
            .write(
                "Benchmarks/litter.swift",
                """
                import Swiftmark
                import Kennel
                benchmark("five") { blackHole(litter(opaque(5))) }
                """);
  }

  @Test
  void itsProductsAndBenchmarksAreMeasuredAndItsTreeIsLeftAlone() throws Exception {
    var first =
        swiftmark.measure("--metric allocations,size-deployed,wall --results ../results").expect(0);
    swiftmark.write("private/factor.h", "#define FACTOR 3\n");
    var edited =
        swiftmark
            .measure("Benchmarks --metric allocations --results ../results --verbose")
            .expect(0);
    swiftmark
        .write("Sources/Kennel/Third.swift", "public let third = 3\n")
        .write("Perf/Resources/own.txt", "")
        .write(
            "Perf/litter.swift",
            """
            import Foundation; import Kennel; import CAlone
            print(third, alone(), Bundle.module.url(forResource: "own", withExtension: "txt")!)
            """);
    var extended = swiftmark.measure("Perf --metric allocations --results ../results").expect(0);

    assertThat(swiftmark.measure("wlak --results ../results").expect(2).stderr())
        .contains("Did you mean 'walk'");
    assertThat(first.results("walk", "wall")).allMatch(Result::measured);
    assertThat(first.scores("Benchmarks/litter/five", "allocations")).containsExactly(10.0);
    assertThat(edited.scores("Benchmarks/litter/five", "allocations")).containsExactly(15.0);
    assertThat(edited.stderr()).doesNotContain("Planning", "Dog.swift");
    assertThat(extended.results("Perf/litter", "allocations"))
        .singleElement()
        .matches(Result::measured);
    assertThat(first.results("walk", "size-deployed").get(0).details()).containsKey("libDogs.so");
    assertThat(root.toFile().list((parent, name) -> !name.matches("\\.(out|err).*")))
        .containsOnly("Package.swift", "Sources", "Plugins", "Benchmarks", "Perf", "private");
  }

  /** The base allows a later version than the candidate, and that one allocates more. */
  @Test
  void twoCommitsShareTheVersionsThatBothAllowAndAChangeIsExplainedByItsLine() throws Exception {
    swiftmark.write("Package.swift", WITHOUT_PLUGIN.formatted(folder.resolve("dogs").toUri()));
    Path dogs = folder.resolve("dogs");
    Swiftmark.in(dogs)
        .write(
            "Sources/Dogs/Dog.swift",
            "public final class Dog { let a = [Int](0..<99); public init() {} }")
        .shell("git commit -qam second && git tag 1.1.0");
    swiftmark.shell("git init -q -b main && git add . && git commit -qm first");
    swiftmark.write(
        "Package.swift", WITHOUT_PLUGIN.formatted(dogs.toUri()).replace("from: ", "exact: "));
    swiftmark.write(
        "Sources/Kennel/Kennel.swift", KENNEL.replace("return size", "kept = Dog(); return size"));

    var compared =
        swiftmark
            .run(
                "compare git=main git=. Benchmarks --toolchain debian:sid --target"
                    + " linux-dynamic --metric allocations --explain")
            .expect(1);

    assertThat(compared.stdout())
        .contains("regressed", "Benchmarks/litter/five", "Sources/Kennel/Kennel.swift:7")
        .doesNotContain("improved");
  }

  /** The folder that is first on PATH stands for another toolchain, which must not be called. */
  @Test
  void withoutAPlanItIsBuiltFromItsManifestsAndCountsTheSame() throws Exception {
    writeWhatNeedsAllOfThePackage();
    String run =
        "run --format json --results ../results --target linux-dynamic --traits Big --toolchain ";
    run += Official.toolchain(swiftmark);
    Path other = Files.createDirectories(folder.resolve("other/usr/bin"));
    Swiftmark.in(other).shell("for each in swift swiftc clang; do cp /bin/false $each; done");
    Swiftmark misled = swiftmark.withFirstOnPath(other);

    // Swift 6.0 cannot read this manifest.
    var planned =
        misled
            .run(run + ",debian:trixie Benchmarks/inside --metric allocations,releases")
            .expect(3);
    breakTheNativeBuildSystem();
    var described = misled.run(run + " Benchmarks/inside --metric allocations,releases").expect(0);
    var withPlugin = misled.run(run + " walk --metric wall --forks 5").expect(0);

    assertThat(planned.stderr()).doesNotContain("gave no plan");
    assertThat(described.stderr()).containsOnlyOnce("gave no plan");
    assertThat(described.scores("Benchmarks/inside/litters/all", "allocations"))
        .containsExactly(2.0 * (1 + 10 + 100));
    assertThat(planned.results())
        .filteredOn(result -> !result.measured())
        .isNotEmpty()
        .allMatch(
            result ->
                String.valueOf(result.reason())
                    .contains("SwiftPM, of debian:trixie, cannot build"));
    assertThat(described.results())
        .map(Result::score)
        .isEqualTo(planned.results().stream().filter(Result::measured).map(Result::score).toList());
    assertThat(withPlugin.results("walk", "wall")).allMatch(Result::measured);
    assertThat(root.resolve("Package.resolved")).doesNotExist();
    assertThat(root.resolve(".build")).doesNotExist();
  }

  /** A benchmark with a trait, Swift 6, a shared file, and internal and package declarations. */
  private void writeWhatNeedsAllOfThePackage() throws Exception {
    swiftmark
        .write(
            "Package.swift",
            MANIFEST
                .formatted(folder.resolve("dogs").toUri())
                .replace("5.9", "6.1")
                .replace(
                    "  dependencies: [.package",
                    "  traits: [.default(enabledTraits: [\"Small\"]), \"Small\", \"Big\"],\n"
                        + "  dependencies: [.package"))
        .write(
            "Sources/Kennel/Other.swift",
            """
            func hidden() -> Int { litter(1) }
            #if Big && !Small
              package func inPackage() -> Int { litter(10) }
            #endif
            """)
        .write("Benchmarks/Support/Sizes.swift", "func largest() -> Int { 100 }")
        .write(
            "Benchmarks/inside/litters.swift",
            """
            import Swiftmark
            @testable import Kennel
            #if swift(>=6) && Big
              benchmark("all") { blackHole(hidden() + inPackage() + litter(largest())) }
            #endif
            """);
  }

  /** It finds a file where it would make the folder of its products. */
  private void breakTheNativeBuildSystem() throws Exception {
    Path plans = Path.of(swiftmark.environment().get("SWIFTMARK_HOME"), "cache/packages");
    for (Path plan : Folders.list(plans)) {
      Path description = plan.resolve("package.json");
      if (!Files.exists(description) || !Files.readString(description).contains(root.toString()))
        continue;
      Path products = plan.resolve("build/x86_64-unknown-linux-gnu");
      FileUtils.deleteDirectory(products.toFile());
      Files.createFile(products);
      Files.delete(plan.resolve("stamp"));
    }
  }

  @Test
  void itsConditionsAreJudgedForEachTarget() throws Exception {
    swiftmark.write("Package.swift", WITHOUT_PLUGIN.formatted(folder.resolve("dogs").toUri()));
    var run = swiftmark.measure("Benchmarks --target wasm-embedded --metric allocations").expect(0);

    assertThat(run.scores("Benchmarks/litter/five", "allocations")).containsExactly(10.0, 0.0);
  }

  @Test
  void aBadManifestShowsSwiftPmsMessageAndAnEmptyPackageSaysWhatToAdd() throws Exception {
    swiftmark.write(
        "Package.swift", MANIFEST.replace("targets: [\"Walk\"]", "tarjets: [\"Walk\"]"));

    assertThat(swiftmark.measure("--metric size").expect(2).stderr())
        .contains("Package.swift:5", "tarjets");
    assertThat(swiftmark.measure("../dogs").expect(2).stderr())
        .contains("Add Benchmarks/first.swift", "import Dogs");
  }
}
