package dev.swiftmark.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Setting;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** The whole suite, a package and inspect, each against the compiler's own share of the work. */
final class UnderTheHood {
  private static final String EXACT =
      "size,size-deployed,retains,releases,allocations,arc-noops,leaks,mallocs,allocated-bytes";
  private static final int ROUNDS = 5;

  private UnderTheHood() {}

  /** Each side starts with the SDK's modules built, and with nothing of the suite. */
  static List<Ratio> suite(Lab lab) throws IOException {
    List<Benchmark> all = BuiltIn.all();
    List<String> groups =
        all.stream().map(each -> each.name().replaceFirst("/.*", "")).distinct().toList();

    Command run = lab.measure(groups, "--target", "linux-dynamic", "--opt", "O", "--metric", EXACT);
    lab.output(run);
    Path builds = lab.home().cache().root().resolve("builds");

    FileUtils.deleteDirectory(builds.toFile());
    long start = System.nanoTime();
    buildAll(all, lab);
    double theirs = (double) (System.nanoTime() - start) / 1e9;

    FileUtils.deleteDirectory(builds.toFile());
    double ours = lab.seconds(run);
    return List.of(
        Ratio.atMost(
            1.3, "exact metrics of the suite, against its compiles and links", ours, theirs, "s"));
  }

  private static void buildAll(List<Benchmark> all, Lab lab) throws IOException {
    Toolchain toolchain = lab.toolchain();
    Target target = Targets.LINUX.get(0);
    Recipe recipe = target.recipe(toolchain, LocalRunner.LINUX, lab.workspace().prerequisites());
    BuildCache cache = new BuildCache(lab.home().cache());
    for (Benchmark found : all) {
      Cell cell =
          Cell.own(
              found.withCompilersFrom(lab.workspace().toolchains()).program(),
              new Setting(toolchain, target, LocalRunner.LINUX));
      NotMeasured.isPossible(
          () -> cache.start(recipe.program(cell.requireFit().build(), Variant.PLAIN)));
    }
    cache.finish();
  }

  /** The edit is to a library of twenty files, which an executable imports. */
  static List<Ratio> packageEdit(Lab lab) throws IOException {
    Path root = lab.folder().resolve("package");
    write(
        root.resolve("Package.swift"),
        """
        // swift-tools-version:5.9
        import PackageDescription
        let package = Package(name: "kit", targets: [.target(name: "Kit"), .executableTarget(name: "tool", dependencies: ["Kit"])])
        """);
    write(
        root.resolve("Sources/tool/main.swift"), "import Kit\nprint(Record0(seed: 1).summary())\n");
    for (int file = 0; file < 20; file++) writeRecord(root, file);
    Command run = lab.measure(root, "--target", "linux-dynamic");
    Command build =
        lab.toolchain()
            .tool("swift", "build", "-c", "release", "--package-path", root)
            .inheriting("PATH", "HOME");
    lab.output(run);
    lab.output(build);
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      writeRecord(root, 0);
      ours.add(lab.seconds(run));
      theirs.add(lab.seconds(build));
    }
    return List.of(
        Ratio.atMost(
            3,
            "from an edit of a package to all metrics, against swift build",
            Lab.median(ours),
            Lab.median(theirs),
            "s"));
  }

  private static void writeRecord(Path root, int number) throws IOException {
    write(
        root.resolve("Sources/Kit/Record" + number + ".swift"),
        """
        public struct Record%d: Hashable {
          var values: [String: Int]
          public init(seed: Int) { values = ["a": seed, "b": %d] }
          public func summary() -> String { values.keys.sorted().joined(separator: ", ") }
        }
        """
            .formatted(number, System.nanoTime() % 1_000_000_007));
  }

  static List<Ratio> inspect(Lab lab) throws IOException {
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      Path file = lab.newProgram("inspected");
      theirs.add(lab.seconds(lab.bareSwiftc("-emit-sil", file)));
      ours.add(
          lab.seconds(
              lab.swiftmark("inspect", file, "--stage", "sil", "--toolchain", lab.selector())));
    }
    double compiler = Lab.median(theirs);
    double oneSecondMore = Math.floor(10 * (compiler + 1) / compiler) / 10;
    return List.of(
        Ratio.atMost(
            oneSecondMore,
            "inspect, against the compiler and one second more",
            Lab.median(ours),
            compiler,
            "s"));
  }

  private static void write(Path file, String text) throws IOException {
    FileUtils.write(file.toFile(), text, UTF_8);
  }
}
